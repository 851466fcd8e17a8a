//! The registry of open rooms. A room is opened on demand, and closes when it is idle.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};

use crate::errors::{self, ProtocolResult};
use crate::event::Status;
use crate::limits::Client;
use crate::new_game;
use crate::protocol::Create;
use crate::room::{Reply, Room, RoomMessage};
use crate::secrets::GameId;
use crate::shared::Shared;

/// Sender for a room's message queue. The room stays open while a handle exists. Each holder has at
/// most one message in flight, which bounds the queue.
#[derive(Clone)]
pub struct RoomHandle(mpsc::UnboundedSender<RoomMessage>);

impl RoomHandle {
    pub fn send(&self, message: RoomMessage) {
        if let Err(unsent) = self.0.send(message) {
            unsent.0.reject(errors::no_such_game());
        }
    }

    pub async fn request<T>(
        &self,
        message: impl FnOnce(Reply<T>) -> RoomMessage,
    ) -> ProtocolResult<T> {
        let (reply, response) = oneshot::channel();
        self.send(message(reply));
        response.await.unwrap_or_else(|_| Err(errors::failed()))
    }
}

#[derive(Clone)]
pub struct RoomRegistry {
    pub shared: Arc<Shared>,
    rooms: Arc<Mutex<HashMap<GameId, RoomHandle>>>,
}

impl RoomRegistry {
    pub fn new(shared: Shared) -> RoomRegistry {
        RoomRegistry { shared: Arc::new(shared), rooms: Arc::default() }
    }

    pub fn get_room(&self, id: GameId) -> RoomHandle {
        let mut rooms = self.rooms.lock();
        if let Some(room) = rooms.get(&id).filter(|room| !room.0.is_closed()) {
            return room.clone();
        }
        let (sender, receiver) = mpsc::unbounded_channel();
        tokio::spawn(self.clone().run_room(id, receiver));
        rooms.entry(id).insert_entry(RoomHandle(sender)).get().clone()
    }

    pub fn find_room(&self, name: &str) -> ProtocolResult<(GameId, RoomHandle)> {
        let id = GameId::parse(name).ok_or_else(errors::no_such_game)?;
        Ok((id, self.get_room(id)))
    }

    async fn run_room(self, id: GameId, mut receiver: mpsc::UnboundedReceiver<RoomMessage>) {
        let run = async {
            let mut room = Room::open(self.shared.clone(), id).await?;
            loop {
                room.run(&mut receiver).await?;
                let mut rooms = self.rooms.lock();
                if receiver.sender_strong_count() == 1 && receiver.is_empty() {
                    rooms.remove(&id);
                    return Ok(());
                }
            }
        };
        let result: ProtocolResult<()> = run.await;
        if let Err(error) = result {
            self.rooms.lock().remove(&id);
            receiver.close();
            while let Some(message) = receiver.recv().await {
                message.reject(error.clone());
            }
        }
    }

    pub async fn create_game(&self, request: Create, creator: Client) -> ProtocolResult<GameId> {
        let game = new_game::create(request, self.shared.now())?;
        let id = game.id;
        let is_stored = self.shared.store.read(move |database| database.contains(id)).await;
        if !is_stored.map_err(|_| errors::storage())? {
            let written =
                self.shared.store.write(vec![self.shared.register_game(game, creator)?]).await;
            written.inspect_err(|_| self.shared.active_games.remove(id))?;
            tracing::info!(game = %id, "the game is created");
        }
        Ok(id)
    }

    /// Deletes the games that are past their retention period. Each room checks its own game, so
    /// that a deletion cannot race with a move.
    pub async fn delete_expired_games(&self) {
        let [played, unplayed] =
            [Status::Over, Status::Aborted].map(|status| self.shared.get_retention_cutoff(status));
        match self.shared.store.read(move |database| database.list_idle(played, unplayed)).await {
            Ok(idle) => {
                for id in idle {
                    // The room has logged any error.
                    let _ = self.get_room(id).request(RoomMessage::Expire).await;
                }
            }
            Err(error) => tracing::error!("cannot list the expired games: {error:#}"),
        }
    }
}
