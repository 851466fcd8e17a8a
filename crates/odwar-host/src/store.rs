//! The thread that owns the database. It commits all queued changes in one transaction (group
//! commit).

use std::sync::{Arc, mpsc};
use std::time::Instant;

use tokio::sync::{oneshot, watch};

use crate::database::{Change, Database, is_corruption};
use crate::errors::{self, Problem};
use crate::uptime::{HEARTBEAT, Uptime};

/// The maximum number of jobs in one transaction.
const MAX_BATCH_SIZE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteError {
    /// The disk is full or failing, for every game.
    Unwritable,
    /// The stored data of the game being written is damaged. Other games are not affected.
    Corrupt,
    ShuttingDown,
}

impl From<WriteError> for Problem {
    fn from(error: WriteError) -> Problem {
        match error {
            WriteError::Unwritable => errors::storage(),
            WriteError::Corrupt => errors::failed(),
            WriteError::ShuttingDown => errors::shutting_down(),
        }
    }
}

type WriteResult = Result<(), WriteError>;
type WriteRequest = (Vec<Change>, oneshot::Sender<WriteResult>);

enum Job {
    Read(Box<dyn FnOnce(&Database) + Send>),
    Write(WriteRequest),
    Close(oneshot::Sender<()>),
}

pub struct Store {
    jobs: mpsc::Sender<Job>,
    pub uptime: Arc<Uptime>,
    /// False from a failed write until the next successful one.
    pub is_writable: watch::Receiver<bool>,
}

impl Store {
    pub fn start(database: Database) -> anyhow::Result<Store> {
        let uptime = Arc::new(Uptime::after(database.uptime()?));
        let (jobs, queue) = mpsc::channel();
        let (is_writable_sender, is_writable) = watch::channel(true);
        let writer = Writer { database, uptime: uptime.clone(), is_writable_sender };
        std::thread::Builder::new().name("store".to_owned()).spawn(move || writer.run(&queue))?;
        Ok(Store { jobs, uptime, is_writable })
    }

    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Database) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let (reply, response) = oneshot::channel();
        let _ = self.jobs.send(Job::Read(Box::new(|database| drop(reply.send(query(database))))));
        response.await?
    }

    /// Returns once the changes are on the disk.
    pub async fn write(&self, changes: Vec<Change>) -> WriteResult {
        let (reply, response) = oneshot::channel();
        let _ = self.jobs.send(Job::Write((changes, reply)));
        response.await.unwrap_or(Err(WriteError::ShuttingDown))
    }

    /// Finishes the queued writes and closes the database, which removes its WAL.
    pub async fn close(&self) {
        let (reply, closed) = oneshot::channel();
        let _ = self.jobs.send(Job::Close(reply));
        let _ = closed.await;
    }
}

struct Writer {
    database: Database,
    uptime: Arc<Uptime>,
    is_writable_sender: watch::Sender<bool>,
}

impl Writer {
    fn run(mut self, queue: &mpsc::Receiver<Job>) {
        let mut due = Instant::now() + HEARTBEAT;
        loop {
            let first_job = match queue.recv_timeout(due.saturating_duration_since(Instant::now()))
            {
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
                received => received.ok(),
            };
            let (mut writes, mut closing) = (Vec::new(), None);
            for job in first_job.into_iter().chain(queue.try_iter()).take(MAX_BATCH_SIZE) {
                match job {
                    Job::Read(query) => query(&self.database),
                    Job::Write((_, reply)) if !*self.is_writable_sender.borrow() => {
                        let _ = reply.send(Err(WriteError::Unwritable));
                    }
                    Job::Write(request) => writes.push(request),
                    Job::Close(reply) => closing = Some(reply),
                }
            }
            if !writes.is_empty() || closing.is_some() || Instant::now() >= due {
                self.write_batch(writes);
                due = Instant::now() + HEARTBEAT;
            }
            if let Some(reply) = closing {
                self.uptime.record_write(false);
                drop(self.database);
                let _ = reply.send(());
                return;
            }
        }
    }

    /// If one game's data is damaged, the requests are repeated in separate transactions.
    fn write_batch(&mut self, requests: Vec<WriteRequest>) {
        let changes: Vec<_> = requests.iter().flat_map(|(changes, _)| changes).collect();
        let batch_result = self.write(&changes);
        let must_split = batch_result == Err(WriteError::Corrupt) && requests.len() > 1;
        for (changes, reply) in requests {
            let result =
                if must_split { self.write(&Vec::from_iter(&changes)) } else { batch_result };
            let _ = reply.send(result);
        }
    }

    fn write(&mut self, changes: &[&Change]) -> WriteResult {
        let was_writable = *self.is_writable_sender.borrow();
        let ready = if was_writable { Ok(()) } else { self.database.check_free_space() };
        let written = ready.and_then(|()| self.database.write(changes, self.uptime.now()));
        if let Err(error) = &written
            && !changes.is_empty()
            && is_corruption(error)
        {
            tracing::error!("a game's stored data is damaged: {error:#}");
            return Err(WriteError::Corrupt);
        }
        self.uptime.record_write(written.is_ok());
        if written.is_ok() != was_writable {
            match &written {
                Err(error) => tracing::error!("cannot write, so all clocks are paused: {error:#}"),
                Ok(()) => tracing::info!("can write again"),
            }
            self.is_writable_sender.send_replace(written.is_ok());
        }
        written.map_err(|_| WriteError::Unwritable)
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;
    use crate::event::{Event, EventTime, Status};
    use crate::new_game;
    use crate::protocol::Create;

    #[test]
    fn corrupt_game_does_not_fail_other_writes_in_its_batch() {
        let directory = tempfile::tempdir().unwrap();
        let mut database = Database::open(directory.path()).unwrap();
        let ids = ["1", "2"].map(|digit| {
            let params = json!({"rules": "jetan", "token": digit.repeat(32)});
            let history = new_game::create(Create::deserialize(params).unwrap(), 0).unwrap();
            let id = history.id;
            database.write(&[&Change::Create(history, Status::Waiting)], 0).unwrap();
            id
        });
        rusqlite::Connection::open(directory.path().join("games.sqlite"))
            .and_then(|connection| {
                connection.execute("UPDATE events SET number = 1 WHERE game = 1", [])
            })
            .unwrap();

        let (is_writable_sender, is_writable) = watch::channel(true);
        let mut writer =
            Writer { database, uptime: Arc::new(Uptime::after(0)), is_writable_sender };
        let (requests, receivers): (Vec<_>, Vec<_>) = (ids.into_iter())
            .map(|id| {
                let events = vec![(EventTime { at: 0, lag: 0 }, Event::Abort)];
                let (reply, receiver) = oneshot::channel();
                (
                    (vec![Change::Append { id, first_index: 1, events, status: None }], reply),
                    receiver,
                )
            })
            .unzip();
        writer.write_batch(requests);
        let results = receivers.into_iter().map(|receiver| receiver.blocking_recv().unwrap());
        assert_eq!(Vec::from_iter(results), [Err(WriteError::Corrupt), Ok(())]);
        assert!(*is_writable.borrow());
        assert_eq!(writer.database.load_history(ids[1]).unwrap().unwrap().events.len(), 2);
    }
}
