//! The last moves of a first phase, read off the compass.

use tripole_core::{
    Depth, Steps,
    simd::{Job, Kernel, Simd},
};
use tripole_tables::{
    compass::{Compass, Sighting},
    lens::{Glance, Lens},
};

use crate::{Meter, Stop, frontier::Chunk, scratch, walk::Node};

/// Nodes followed together, at one read each.
const CHUNK: usize = 64;

/// A compass and those of its steps that may be taken.
pub(super) struct Homing<'a> {
    pub compass: &'a Compass,
    pub steps: &'a Steps,
    pub simd: Simd,
}

impl Homing<'_> {
    /// Follows the compass for `left` moves from `nodes`, until `arrive` makes something of the ends.
    /// A few of them are strays that are not in the group.
    pub fn run<T>(
        &self,
        nodes: &[Node],
        left: Depth,
        meter: &mut Meter<'_>,
        mut arrive: impl FnMut(&[Node], &mut Meter<'_>) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let mut buffers = Buffers {
            glances: [Glance::default(); CHUNK],
            sightings: [Sighting::default(); CHUNK],
        };
        scratch::with(|scratch| {
            scratch.one_sided.level(left).extend_from_slice(nodes);
            let ended = scratch.one_sided.drain(CHUNK, |chunk| {
                if chunk.left == 0 {
                    return arrive(chunk.nodes, meter).transpose();
                }
                let reads = chunk.nodes.len() as u64;
                self.simd.run(Follow { homing: self, chunk, buffers: &mut buffers });
                meter.charge(reads).err().map(Err)
            });
            ended.transpose()
        })
    }
}

/// Adds the children that the compass points to to the levels below.
struct Follow<'a> {
    homing: &'a Homing<'a>,
    chunk: Chunk<'a, Node>,
    buffers: &'a mut Buffers,
}

struct Buffers {
    glances: [Glance; CHUNK],
    sightings: [Sighting; CHUNK],
}

impl Job for Follow<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let Homing { compass, steps, .. } = *self.homing;
        let Chunk { left, nodes, below } = self.chunk;
        let ring = compass.ring(left);
        let Buffers { glances, sightings } = self.buffers;
        for (glance, node) in glances.iter_mut().zip(nodes) {
            *glance = compass.lens().glance_at(k, &node.cube);
        }
        for (sighting, glance) in sightings.iter_mut().zip(&glances[..nodes.len()]) {
            *sighting = ring.sight(k, glance);
        }
        ring.fetch(k, &sightings[..nodes.len()]);
        for (&sighting, node) in sightings.iter().zip(nodes) {
            for step in ring.steps(sighting) {
                if steps.next(&node.path).contains(step) {
                    node.add_child(k, (steps, step), left, below);
                }
            }
        }
    }
}
