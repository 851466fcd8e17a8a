//! Maps over the chunks of a slice, in parallel if there is a thread pool.

/// Adjacent blocks read the same successors, so each task takes this many consecutive items.
const CHUNK_SIZE: usize = 200;

/// The default has no pool, and runs everything on the calling thread.
#[derive(Default)]
pub struct Workers {
    #[cfg(feature = "files")]
    pool: Option<rayon::ThreadPool>,
}

impl Workers {
    /// Falls back to the calling thread if the system cannot start the threads.
    #[cfg(feature = "files")]
    pub fn new(thread_count: usize) -> Workers {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(thread_count);
        Workers { pool: (thread_count > 1).then(|| builder.build().ok()).flatten() }
    }

    /// Calls `task` with each chunk's start index and items, and returns the results in order.
    pub fn map_chunks<T: Send, R: Send>(
        &self,
        items: &mut [T],
        task: &(dyn Fn(usize, &mut [T]) -> R + Sync),
    ) -> Vec<R> {
        let run_task = |(index, chunk): (usize, &mut [T])| task(index * CHUNK_SIZE, chunk);
        #[cfg(feature = "files")]
        if let Some(pool) = self.pool.as_ref().filter(|_| items.len() > CHUNK_SIZE) {
            use rayon::prelude::*;
            // The chunks' costs differ widely, so each one can be stolen separately.
            let chunks = items.par_chunks_mut(CHUNK_SIZE).with_max_len(1);
            return pool.install(|| chunks.enumerate().map(run_task).collect());
        }
        items.chunks_mut(CHUNK_SIZE).enumerate().map(run_task).collect()
    }
}
