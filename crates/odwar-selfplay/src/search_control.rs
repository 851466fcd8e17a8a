//! Controls searches that have no clock.

use std::time::Duration;

use odwar_search::SearchControl;

/// Reports no elapsed time, so that only the node limit and the stop callback end a search.
pub(crate) struct NodeLimitControl<'a>(pub &'a dyn Fn() -> bool);

impl NodeLimitControl<'_> {
    pub const NEVER: NodeLimitControl<'static> = NodeLimitControl(&|| false);
}

impl SearchControl for NodeLimitControl<'_> {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn should_stop(&self) -> bool {
        (self.0)()
    }
}
