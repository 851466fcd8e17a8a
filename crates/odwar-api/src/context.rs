//! A running request's access to its transport.

use std::marker::PhantomData;
use std::time::Duration;

use odwar_search::Engine;
use serde::Serialize;
use serde_json::Value;

use crate::engine_pool::{EnginePool, EngineRole};
use crate::problem::{ApiResult, Problem};

/// The server connection or the browser worker that runs a request.
pub trait Transport {
    /// Sends an update or the final reply to the page.
    fn send_reply(&self, reply: String);

    /// The time since the request arrived.
    fn elapsed(&self) -> Duration;

    /// Whether the page has cancelled the request or disconnected. A search polls this often.
    fn is_cancelled(&self) -> bool;

    /// Without a pool, each search starts with an empty transposition table.
    fn engine_pool(&self) -> Option<&EnginePool> {
        None
    }

    /// The number of threads that an analysis may use.
    fn thread_count(&self) -> usize {
        1
    }
}

/// A handler's context. `U` is the type of its updates.
pub(crate) struct RequestContext<'a, U = ()> {
    id: u32,
    pub transport: &'a dyn Transport,
    update_type: PhantomData<fn(U)>,
}

impl<'a, U: Serialize> RequestContext<'a, U> {
    pub fn new(id: u32, transport: &'a dyn Transport) -> Self {
        RequestContext { id, transport, update_type: PhantomData }
    }

    pub fn send_update(&self, update: U) {
        self.transport.send_reply(format_reply(Some(self.id), "update", &update));
    }

    pub fn is_cancelled(&self) -> bool {
        self.transport.is_cancelled()
    }

    /// Fails if the request is cancelled, for a handler that has no partial result.
    pub fn check_cancelled(&self) -> ApiResult<()> {
        if self.is_cancelled() {
            return Err(Problem::new("stopped", "the request was stopped"));
        }
        Ok(())
    }

    pub fn with_engine<T>(&self, role: EngineRole, task: impl FnOnce(&mut Engine) -> T) -> T {
        self.transport.engine_pool().unwrap_or(&EnginePool::new()).with_engine(role, task)
    }
}

pub(crate) fn format_reply(id: Option<u32>, key: &str, content: &impl Serialize) -> String {
    format!(r#"{{"id":{},"{key}":{}}}"#, Value::from(id), to_json(content))
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("messages have only string keys")
}
