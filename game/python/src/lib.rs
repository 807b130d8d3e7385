//! `chicane._native`: a [`chicane_bots::Batch`] for the Python package, which gives it Gymnasium's
//! and PettingZoo's interfaces. `chicane/_native.pyi` has its types.

mod arrays;

use chicane_bots::{BatchError, CLASSES, INFO, InfoKind, Options, Picture};
use chicane_race::env::{EnvError, Field, STATE_FIELDS};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArrayDyn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

pyo3::import_exception!(gymnasium.error, ResetNeeded);

#[pyclass(module = "chicane._native")]
struct Batch {
    batch: chicane_bots::Batch,
    threads: Option<usize>,
}

fn raised(error: BatchError) -> PyErr {
    match error {
        BatchError::NotReset | BatchError::Env(EnvError::Over) => {
            ResetNeeded::new_err(error.to_string())
        }
        _ => PyValueError::new_err(error.to_string()),
    }
}

fn refused(error: anyhow::Error) -> PyErr {
    PyValueError::new_err(format!("{error:#}"))
}

// Whatever takes time lets go of the interpreter.
#[pymethods]
impl Batch {
    #[new]
    fn new(py: Python, options: &str, count: usize, threads: Option<usize>) -> PyResult<Self> {
        let batch =
            py.detach(|| chicane_bots::Batch::new(Options::parse(options)?, count, threads));
        Ok(Self { batch: batch.map_err(refused)?, threads })
    }

    #[getter]
    fn options(&self) -> String {
        self.batch.options().to_json()
    }

    #[getter]
    fn count(&self) -> usize {
        self.batch.shape()[0]
    }

    #[getter]
    fn has_begun(&self) -> bool {
        self.batch.has_begun()
    }

    fn reset(
        &mut self,
        py: Python,
        seeds: Vec<Option<u64>>,
        chosen: Vec<bool>,
        start: Option<&str>,
    ) -> PyResult<()> {
        let start = start.map(chicane_bots::parse_start).transpose().map_err(refused)?;
        py.detach(|| self.batch.reset(&seeds, &chosen, start)).map_err(raised)
    }

    fn step(
        &mut self,
        py: Python,
        actions: PyReadonlyArrayDyn<f64>,
        restarts: bool,
    ) -> PyResult<()> {
        let actions: Vec<_> = actions.as_array().iter().copied().collect();
        py.detach(|| self.batch.step(&actions, restarts)).map_err(raised)
    }

    fn one<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyTuple>> {
        let agent = self.batch.agents().nth(index).filter(|_| self.batch.has_begun());
        let agent = agent.ok_or_else(|| raised(BatchError::NotReset))?;
        arrays::one(py, self.batch.options(), &agent)
    }

    fn all<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.batch.episode(0).map_err(raised)?;
        arrays::all(py, &self.batch)
    }

    fn expert<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        Ok(py.detach(|| self.batch.expert()).map_err(raised)?.into_pyarray(py))
    }

    fn episode<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyDict>> {
        let ((race, seed), facts) = (self.batch.episode(index).map_err(raised)?, PyDict::new(py));
        facts.set_item("seed", seed)?;
        facts.set_item("track", &race.track().name)?;
        facts.set_item("length", race.track().lap_length())?;
        facts.set_item("state_hash", format!("{:016x}", race.state_hash()))?;
        Ok(facts)
    }

    fn replay(&self, py: Python, index: usize) -> PyResult<Vec<u8>> {
        py.detach(|| self.batch.replay(index).map(|replay| replay.to_bytes())).map_err(raised)
    }

    fn render<'py>(
        &self,
        py: Python<'py>,
        index: usize,
        size: [u32; 2],
    ) -> PyResult<Bound<'py, PyArray1<u8>>> {
        Ok(py.detach(|| self.batch.render(index, size)).map_err(raised)?.into_pyarray(py))
    }

    fn __copy__(&self, py: Python) -> Self {
        Self { batch: py.detach(|| self.batch.clone()), threads: self.threads }
    }

    fn __deepcopy__(&self, py: Python, _memo: Bound<PyAny>) -> Self {
        self.__copy__(py)
    }

    fn __getnewargs__(&self) -> (String, usize, Option<usize>) {
        (self.options(), self.count(), self.threads)
    }

    fn __getstate__(&self) -> String {
        self.batch.save()
    }

    fn __setstate__(&mut self, py: Python, saved: &str) -> PyResult<()> {
        py.detach(|| self.batch.restore(saved)).map_err(raised)
    }
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    let fields: Vec<_> = STATE_FIELDS.iter().map(|it| (it.name, it.size, it.scale)).collect();
    let figures = INFO.map(|(name, kind, _)| match kind {
        InfoKind::Real => (name, "float64"),
        InfoKind::Whole => (name, "int64"),
        InfoKind::Flag => (name, "bool"),
    });
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("STATE_FIELDS", fields)?;
    module.add("STATE_LIMIT", Field::LIMIT)?;
    module.add("INFO", figures)?;
    module.add("CLASSES", CLASSES)?;
    module.add("FAR", Picture::FAR)?;
    module.add_class::<Batch>()
}
