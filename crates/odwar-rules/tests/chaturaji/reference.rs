//! A naive implementation of Chaturaji, written from the manual: a grid, and a legality test for
//! each pair of squares. It shares no code with the crate.

use odwar_rules::Rules;

pub type Coordinates = (i32, i32);

const FORWARD: [Coordinates; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

#[derive(Clone, Debug)]
pub struct Reference {
    pub rules: Rules,
    /// The army and the letter on each square, by file and then rank.
    pub grid: [[Option<(usize, char)>; 8]; 8],
    pub turn: usize,
    pub dice: Vec<u8>,
    pub scores: [usize; 4],
    pub kings_taken: [usize; 4],
    pub quiet: usize,
    pub round: usize,
    pub ending: Option<&'static str>,
}

fn squares() -> impl Iterator<Item = Coordinates> {
    (0..8).flat_map(|file| (0..8).map(move |rank| (file, rank)))
}

pub fn format_square((file, rank): Coordinates) -> String {
    format!("{}{}", (b'a' + file as u8) as char, rank + 1)
}

fn is_moved_by(face: u8, letter: char) -> bool {
    ["KP", "B", "H", "E", "KP", "E"][face as usize - 1].contains(letter)
}

impl Reference {
    pub fn new(rules: Rules, pieces: &[(Coordinates, usize, char)]) -> Reference {
        let mut grid = [[None; 8]; 8];
        for &((file, rank), army, letter) in pieces {
            grid[file as usize][rank as usize] = Some((army, letter));
        }
        let (scores, kings_taken) = ([0; 4], [0; 4]);
        Reference {
            rules,
            grid,
            turn: 0,
            dice: vec![],
            scores,
            kings_taken,
            quiet: 0,
            round: 1,
            ending: None,
        }
    }

    pub fn start(rules: Rules) -> Reference {
        let mut pieces = Vec::new();
        for (along, letter) in (0..).zip("BHEK".chars()) {
            for (depth, letter) in [(0, letter), (1, 'P')] {
                let homes = [
                    (along, depth),
                    (depth, 7 - along),
                    (7 - along, 7 - depth),
                    (7 - depth, along),
                ];
                pieces.extend((0..4).map(|army| (homes[army], army, letter)));
            }
        }
        Reference::new(rules, &pieces)
    }

    fn has_setting(&self, option: &str, value: &str) -> bool {
        self.rules.get(option).unwrap() == value
    }

    fn at(&self, (file, rank): Coordinates) -> Option<(usize, char)> {
        *self.grid.get(file as usize)?.get(rank as usize)?
    }

    fn set(&mut self, (file, rank): Coordinates, piece: Option<(usize, char)>) {
        self.grid[file as usize][rank as usize] = piece;
    }

    fn has(&self, army: usize, letter: char) -> bool {
        squares().any(|square| self.at(square) == Some((army, letter)))
    }

    fn can_reach(&self, from: Coordinates, to: Coordinates) -> bool {
        let (army, letter) = self.at(from).unwrap();
        let (across, up) = (to.0 - from.0, to.1 - from.1);
        let shape = (across.abs().min(up.abs()), across.abs().max(up.abs()));
        let forward = across * FORWARD[army].0 + up * FORWARD[army].1;
        let is_clear =
            |n| self.at((from.0 + across.signum() * n, from.1 + up.signum() * n)).is_none();
        self.at(to).is_none_or(|(owner, _)| owner != army)
            && match letter {
                'K' => shape.1 == 1,
                'H' => shape == (1, 2),
                'B' => shape == (2, 2),
                'E' => shape.0 == 0 && (1..shape.1).all(is_clear),
                _ => forward == 1 && shape == (self.at(to).is_some().into(), 1),
            }
    }

    /// An army's moves with these dice; with none, its moves under any roll.
    fn moves_with(&self, army: usize, dice: &[u8]) -> Vec<(Coordinates, Coordinates)> {
        if !self.has(army, 'K') && !self.has_setting("kingless", "plays") {
            return Vec::new();
        }
        let is_rolled =
            |letter| dice.is_empty() || dice.iter().any(|&face| is_moved_by(face, letter));
        squares()
            .filter(|&from| {
                self.at(from).is_some_and(|(owner, letter)| owner == army && is_rolled(letter))
            })
            .flat_map(|from| squares().map(move |to| (from, to)))
            .filter(|&(from, to)| self.can_reach(from, to))
            .collect()
    }

    pub fn can_move(&self) -> bool {
        !self.moves_with(self.turn, &[]).is_empty()
    }

    pub fn must_roll(&self) -> bool {
        self.ending.is_none() && self.dice.is_empty() && !self.has_setting("dice", "none")
    }

    pub fn moves(&self) -> Vec<(Coordinates, Coordinates)> {
        let may_move = self.ending.is_none() && !self.must_roll();
        if may_move { self.moves_with(self.turn, &self.dice) } else { Vec::new() }
    }

    pub fn may_pass(&self) -> bool {
        self.has_setting("pass", "on") && !self.dice.is_empty()
    }

    pub fn roll(&mut self, faces: Vec<u8>) {
        self.dice = faces;
        if self.dice.is_empty() || self.moves_with(self.turn, &self.dice).is_empty() {
            self.pass();
        }
    }

    pub fn pass(&mut self) {
        self.dice.clear();
        for _ in 0..4 {
            self.turn = (self.turn + 1) % 4;
            self.round += usize::from(self.turn == 0);
            self.quiet += 1;
            if self.quiet >= 4 * self.rules.get("quiet-limit").unwrap().parse::<usize>().unwrap() {
                self.ending = Some("quiet-limit");
                return;
            }
            if self.can_move() {
                return;
            }
        }
        self.ending = Some("no-moves");
    }

    fn capture(&mut self, square: Coordinates) {
        let Some((owner, letter)) = self.at(square).filter(|piece| piece.0 != self.turn) else {
            return;
        };
        self.scores[self.turn] += " PBHEK".find(letter).unwrap();
        self.kings_taken[self.turn] += usize::from(letter == 'K');
        self.quiet = 0;
        self.set(square, None);
        if letter == 'K' && self.has_setting("kingless", "removed") {
            for square in squares() {
                self.set(square, self.at(square).filter(|piece| piece.0 != owner));
            }
        }
    }

    pub fn play(&mut self, from: Coordinates, to: Coordinates) {
        let (army, letter) = self.at(from).unwrap();
        self.capture(to);
        self.set(from, None);
        self.set(to, Some((army, letter)));
        if letter == 'B' && self.has_setting("triumph", "on") {
            let block = |(x, y): Coordinates| {
                [to, (to.0 + x, to.1), (to.0, to.1 + y), (to.0 + x, to.1 + y)]
            };
            let is_boat =
                |square: &Coordinates| self.at(*square).is_some_and(|piece| piece.1 == 'B');
            let blocks = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(block);
            let full: Vec<_> =
                blocks.into_iter().filter(|block| block.iter().all(is_boat)).collect();
            full.into_iter().flatten().for_each(|square| self.capture(square));
        }
        if letter == 'P' {
            self.quiet = 0;
            self.promote(to);
        }
        let mut dice = std::mem::take(&mut self.dice);
        dice.iter().position(|&face| is_moved_by(face, letter)).map(|used| dice.remove(used));
        self.update_ending();
        if self.ending.is_none() {
            self.roll(dice);
        }
    }

    fn promote(&mut self, at: Coordinates) {
        let beyond = (at.0 + FORWARD[self.turn].0, at.1 + FORWARD[self.turn].1);
        let piece = b"BHE..EHB"[[at.0, at.1][self.turn % 2] as usize] as char;
        let is_allowed = self.has_setting("promotion", "file")
            || self.has_setting("promotion", "lost") && !self.has(self.turn, piece);
        if !squares().any(|square| square == beyond) && piece != '.' && is_allowed {
            self.set(at, Some((self.turn, piece)));
        }
    }

    fn update_ending(&mut self) {
        let kings = (0..4).filter(|&army| self.has(army, 'K')).count();
        let armies =
            (0..4).filter(|&army| "KEHBP".chars().any(|letter| self.has(army, letter))).count();
        if self.kings_taken[self.turn] == 3 && self.has(self.turn, 'K') {
            self.scores[self.turn] = self.scores[self.turn].max(54);
            self.ending = Some("three-kings");
        } else if kings <= 1 && self.has_setting("end", "last-king") {
            self.ending = Some("last-king");
        } else if armies <= 1 {
            self.ending = Some("last-army");
        }
    }

    pub fn fen(&self) -> String {
        let initial = |army: usize| &"swne"[army..=army];
        let cell = |at| {
            self.at(at)
                .map_or(".".to_owned(), |(army, letter)| format!("{}{letter}", initial(army)))
        };
        let rank = |rank| (0..8).map(|file| cell((file, rank))).collect::<String>();
        let board = (0..8).rev().map(rank).collect::<Vec<_>>().join("/");
        let board =
            (1..=8).rev().fold(board, |text, n| text.replace(&".".repeat(n), &n.to_string()));
        let dice: String = self.dice.iter().map(u8::to_string).collect();
        let dice = if dice.is_empty() { "-" } else { &dice };
        let [scores, kings] =
            [self.scores, self.kings_taken].map(|four| four.map(|n| n.to_string()).join("-"));
        format!(
            "{board} {} {dice} {scores} {kings} {} {}",
            initial(self.turn),
            self.quiet,
            self.round
        )
    }
}
