//! Why a request is not met, as a status, a code and a sentence.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use chicane_content::tr;
use chicane_net::boards::Refusal;

#[derive(Debug)]
pub(crate) struct Rejection {
    pub(crate) status: StatusCode,
    pub(crate) code: &'static str,
    pub(crate) why: String,
    /// In seconds.
    retry_after: Option<u64>,
}

impl Rejection {
    pub(crate) fn new(status: StatusCode, code: &'static str, why: String) -> Self {
        Self { status, code, why, retry_after: None }
    }

    pub(crate) fn refused(code: &'static str, why: String) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, code, why)
    }

    pub(crate) fn too_large(why: String) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", why)
    }

    pub(crate) fn not_found(why: String) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", why)
    }

    pub(crate) fn too_often(seconds: u64) -> Self {
        let why = tr!("refusal-too-often", seconds = seconds);
        Self {
            retry_after: Some(seconds),
            ..Self::new(StatusCode::TOO_MANY_REQUESTS, "too_often", why)
        }
    }

    pub(crate) fn busy() -> Self {
        Self { code: "busy", why: tr!("refusal-busy"), ..Self::too_often(5) }
    }

    /// The cause goes to the log, and not to the stranger.
    pub(crate) fn fault(cause: impl std::fmt::Display) -> Self {
        log::error!("A request has failed: {cause}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "fault", tr!("refusal-fault"))
    }
}

impl From<rusqlite::Error> for Rejection {
    fn from(error: rusqlite::Error) -> Self {
        Self::fault(error)
    }
}

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        let mut refusal = Refusal::default();
        (refusal.code, refusal.error) = (self.code.to_owned(), self.why);
        let wait = self.retry_after.map(|seconds| [(header::RETRY_AFTER, seconds.to_string())]);
        (self.status, wait, Json(refusal)).into_response()
    }
}
