//! The cube as a Python value.

use pyo3::{prelude::*, types::PyType};
use tripole_core::Position;
use tripole_draw::{Scheme, picture};

use crate::{exception, input::Input};

/// A cube, from moves, 54 stickers or Reid's list of pieces. A notebook shows it as its net.
#[pyclass(module = "tripole", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Cube(Box<Position>);

impl Cube {
    pub fn inner(&self) -> Position {
        *self.0
    }
}

#[pymethods]
impl Cube {
    #[new]
    #[pyo3(signature = (text = ""))]
    fn new(text: &str) -> PyResult<Cube> {
        let cube = Input::Text(text.to_owned()).cube();
        Ok(Cube(Box::new(cube.map_err(exception)?)))
    }

    /// Its 54 stickers in URFDLB order, each named after the centre of its colour, `X` for gray.
    #[getter]
    fn facelets(&self) -> String {
        self.0.stickers().to_string()
    }

    fn _repr_svg_(&self) -> String {
        picture::svg(&self.0.stickers(), &Scheme::default())
    }

    fn __str__(&self) -> String {
        self.facelets()
    }

    fn __repr__(&self) -> String {
        format!("Cube('{}')", self.facelets())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Cube>(), (self.facelets(),))
    }
}
