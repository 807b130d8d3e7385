//! Observations, rewards and figures as new Python objects.

use chicane_bots::{Agent, Batch, INFO, InfoKind, Options, Sense};
use chicane_race::env::STATE_SIZE;
use numpy::ndarray::ArrayD;
use numpy::{Element, IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyTuple};

/// What Gymnasium's `step` returns, for one learner.
pub(crate) fn one<'py>(
    py: Python<'py>,
    options: &Options,
    agent: &Agent,
) -> PyResult<Bound<'py, PyTuple>> {
    static KEYS: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let keys = KEYS.get_or_init(py, || INFO.map(|it| PyString::intern(py, it.0).unbind()).into());
    let info = PyDict::new(py);
    for (key, (_, kind, of)) in keys.iter().zip(&INFO) {
        match kind {
            InfoKind::Real => info.set_item(key, of(agent)),
            InfoKind::Whole => info.set_item(key, of(agent) as i64),
            InfoKind::Flag => info.set_item(key, of(agent) != 0.0),
        }?;
    }
    let seen = observation(py, options, &[], std::slice::from_ref(agent))?;
    (seen, agent.reward(), agent.is_terminated(), agent.is_truncated(), info).into_pyobject(py)
}

/// The same for every learner, as arrays. The figures are a row each, in the order of [`INFO`].
pub(crate) fn all<'py>(py: Python<'py>, batch: &Batch) -> PyResult<Bound<'py, PyTuple>> {
    let agents: Vec<_> = batch.agents().collect();
    let figures = INFO.iter().flat_map(|(.., of)| agents.iter().map(of)).collect();
    (
        observation(py, batch.options(), &[agents.len()], &agents)?,
        PyArray1::from_iter(py, agents.iter().map(Agent::reward)),
        PyArray1::from_iter(py, agents.iter().map(Agent::is_terminated)),
        PyArray1::from_iter(py, agents.iter().map(Agent::is_truncated)),
        array::<f64>(py, vec![INFO.len(), agents.len()], figures),
    )
        .into_pyobject(py)
}

/// An array, or a dictionary of them. Each one's shape begins with `leading`.
fn observation<'py>(
    py: Python<'py>,
    options: &Options,
    leading: &[usize],
    agents: &[Agent],
) -> PyResult<Bound<'py, PyAny>> {
    let [width, height] = options.size.map(|side| side as usize);
    let shape = |own: &[usize]| [leading, own].concat();
    let part = |sense: &Sense| match sense {
        Sense::State => array(py, shape(&[STATE_SIZE]), join(agents, |it| it.state)),
        Sense::Pixels => {
            array(py, shape(&[height, width, 3]), join(agents, |it| &it.picture.pixels))
        }
        Sense::Depth => {
            array(py, shape(&[height, width, 1]), join(agents, |it| &it.picture.depths))
        }
        Sense::Classes => {
            array(py, shape(&[height, width, 1]), join(agents, |it| &it.picture.classes))
        }
    };
    if let [only] = &options.observation[..] {
        return Ok(part(only));
    }
    let parts = PyDict::new(py);
    options.observation.iter().try_for_each(|sense| parts.set_item(sense.name(), part(sense)))?;
    Ok(parts.into_any())
}

fn join<'a, T: Copy + 'a>(agents: &[Agent<'a>], of: impl Fn(&Agent<'a>) -> &'a [T]) -> Vec<T> {
    agents.iter().map(of).collect::<Vec<_>>().concat()
}

fn array<T: Element>(py: Python<'_>, shape: Vec<usize>, values: Vec<T>) -> Bound<'_, PyAny> {
    let array = ArrayD::from_shape_vec(shape, values).expect("every learner has been observed");
    array.into_pyarray(py).into_any()
}
