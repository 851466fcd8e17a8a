// Version 1 of the live protocol, as docs/live-protocol.md describes it.
import type {
  AwaitedInput,
  ClocksView,
  Ending,
  GameState,
  LineMove,
  PositionView,
  Problem,
  Seat,
} from '../core/messages.js';

export type Clock = { kind: 'real-time'; initialMs: number; incrementMs: number } | { kind: 'days'; days: number };
export type Occupant = { kind: 'open' } | { kind: 'person'; name: string } | { kind: 'engine'; level: number };

export type Room = {
  id: string;
  rules: string;
  fen: string | null;
  clock: Clock | null;
  isPublic: boolean;
  turn: Seat;
  ply: number;
  status: 'waiting' | 'playing' | 'over' | 'aborted';
  seats: { [seat in Seat]?: Occupant };
  ending: Ending | null;
  retired: Seat[];
  drawOffer: Seat | null;
  takeBack: Seat[];
  rematch: Seat[];
  next: string | null;
  hold: 'restart' | 'storage' | null;
};

/** The commands that need nothing but the sender's seat. */
export type SeatCommand =
  | 'resign'
  | 'abort'
  | 'leave'
  | `claim-${'win' | 'draw'}`
  | `${'offer' | 'accept' | 'decline'}-${'draw' | 'take-back'}`
  | `${'offer' | 'decline'}-rematch`;

export type You = { seat: Seat; invite: string | null; may: (SeatCommand | 'move' | 'seat-computer')[] };

type Progress = {
  game: string;
  step: number;
  ply: number;
  moves: Omit<LineMove, 'walk'>[];
  turn: Seat;
  clocks: ClocksView | null;
  abortInMs: number | null;
  you: You | null;
  position?: PositionView;
};

export type StateEvent = Progress & { event: 'state'; room: Room; view: GameState };
export type MovedEvent = Progress & { event: 'moved'; waitingFor: AwaitedInput | null };
export type PresenceEvent = {
  event: 'presence';
  game: string;
  connected: Seat[];
  watchers: number;
  claimInMs: { [seat in Seat]?: number };
};
export type Invitation = { room: Room; invite: string };

export type HostEvent =
  | StateEvent
  | MovedEvent
  | PresenceEvent
  | { event: 'welcome'; protocol: number; token: string; url: string | null }
  | { event: 'lobby'; invitations: Invitation[] }
  | { event: 'closing'; error: Problem };

export type GameOptions = {
  rules: string;
  fen: string | null;
  name: string;
  seat?: Seat;
  computers: { [seat in Seat]?: number };
  clock: Clock | null;
  isPublic: boolean;
};

type EventFields = { view?: boolean; position?: boolean };
type Subscription = { game: string; seat: Seat | null };

export type LiveCalls = { [command in SeatCommand]: { params: { step?: number }; result: null } } & {
  create: { params: GameOptions & EventFields & { token: string }; result: Subscription };
  join: {
    params: EventFields & { game: string; invite: string; token: string; name: string; seat?: Seat };
    result: Subscription;
  };
  open: { params: EventFields & { game: string; token?: string }; result: Subscription };
  move: { params: { step: number; text: string }; result: null };
  'seat-computer': { params: { seat: Seat; level: number }; result: null };
  lobby: { params: object; result: null };
  qr: { params: { text: string }; result: { size: number; path: string } };
  ping: { params: object; result: null };
};
