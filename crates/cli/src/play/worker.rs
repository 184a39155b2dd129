//! The thread that searches while the screen stays alive.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
};

use tripole_core::Position;
use tripole_solve::{Cancel, Error, Event, Options, Outcome, Resources, Solver};
use tripole_tables::Size;

/// A search that the player has asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub cube: Position,
    /// As `--goal` takes it, unless it is the solved cube.
    pub goal: Option<String>,
    pub optimal: bool,
}

/// What a search has to tell.
#[derive(Debug)]
pub enum News {
    /// A table's build has started or, with `None`, ended. The text is its size and its place.
    Building(Option<String>),
    /// The share of that table that is built.
    Built(f64),
    Depth(u32),
    Notice(String),
    Ended(Result<Box<Outcome>, Error>),
}

/// A request, its switch, and a channel of its own so that its news is never taken for another's.
type Order = (Request, Cancel, Sender<News>);

/// Runs one search at a time.
pub struct Worker {
    thread: Option<(Sender<Order>, JoinHandle<()>)>,
    current: Option<(Request, Cancel, Receiver<News>)>,
}

impl Worker {
    pub fn start(resources: Resources) -> Worker {
        let (orders, inbox) = mpsc::channel();
        let thread = thread::spawn(move || serve(resources, inbox));
        Worker { thread: Some((orders, thread)), current: None }
    }

    /// Makes `wanted` the search in progress, cancelling any other.
    pub fn work_on(&mut self, wanted: Option<&Request>) {
        if self.current.as_ref().map(|(request, ..)| request) == wanted {
            return;
        }
        if let Some((_, cancel, _)) = self.current.take() {
            cancel.cancel();
        }
        if let (Some(request), Some((orders, _))) = (wanted, &self.thread) {
            let (cancel, (sender, news)) = (Cancel::new(), mpsc::channel());
            // The thread is gone only after a panic, which ends the game.
            let _ = orders.send((request.clone(), cancel.clone(), sender));
            self.current = Some((request.clone(), cancel, news));
        }
    }

    /// The next news of the search in progress, without waiting for any.
    pub fn news(&mut self) -> Option<News> {
        let news = self.current.as_ref().and_then(|(.., news)| news.try_recv().ok());
        if matches!(news, Some(News::Ended(_))) {
            self.current = None;
        }
        news
    }
}

impl Drop for Worker {
    /// Waits for the thread, so that a half-built table is cleared away.
    fn drop(&mut self) {
        self.work_on(None);
        if let Some((orders, thread)) = self.thread.take() {
            drop(orders);
            let _ = thread.join();
        }
    }
}

/// The channel of the search in progress, for the solvers' listener.
#[derive(Clone, Default)]
struct Relay(Arc<Mutex<Option<Sender<News>>>>);

impl Relay {
    fn connect(&self, sender: Sender<News>) {
        *self.0.lock().expect("sending does not panic") = Some(sender);
    }

    fn send(&self, news: News) {
        if let Some(sender) = &*self.0.lock().expect("sending does not panic") {
            // Nobody listens to a cancelled search.
            let _ = sender.send(news);
        }
    }

    fn pass_on(&self, event: Event<'_>) {
        self.send(match event {
            Event::BuildStarted { bytes, path, .. } => {
                News::Building(Some(format!("{} in {}", Size(bytes), path.display())))
            }
            Event::BuildAdvanced { done, .. } => News::Built(done),
            Event::BuildEnded => News::Building(None),
            Event::Searching { depth, .. } => News::Depth(depth),
            Event::Notice(text) => News::Notice(text.to_owned()),
            _ => return,
        });
    }
}

fn serve(resources: Resources, orders: Receiver<Order>) {
    let relay = Relay::default();
    let listener = relay.clone();
    let resources = Resources {
        listener: Some(Arc::new(move |event| listener.pass_on(event))),
        waits: None,
        ..resources
    };
    // The fast solver and the optimal one are made when first needed, and keep their tables until the
    // goal changes.
    let mut solvers: [Option<(Options, Result<Solver, Error>)>; 2] = [None, None];
    for (Request { cube, goal, optimal }, cancel, sender) in orders {
        relay.connect(sender);
        let options = Options { optimal, goal: goal.into_iter().collect(), ..Options::default() };
        let kept = &mut solvers[usize::from(optimal)];
        kept.take_if(|(earlier, _)| *earlier != options);
        let build = || (options.clone(), Solver::new(options, resources.clone()));
        let solver = kept.get_or_insert_with(build).1.clone();
        let outcome =
            solver.and_then(|solver| solver.pool().install(|| solver.solve(&cube, 0, &cancel)));
        relay.send(News::Ended(outcome.map(Box::new)));
    }
}
