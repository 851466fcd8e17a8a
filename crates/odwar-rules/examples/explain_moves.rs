//! Plays moves and prints the path of each, or why it is illegal:
//! `cargo run --example explain_moves -- jetan d1g4 e9e8 c1c4`.

use odwar_rules::Game;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let mut game = Game::new(args.next().as_deref().unwrap_or("jetan").parse()?);
    for text in args {
        match game.parse_move(&text) {
            Ok(mv) => {
                let position = game.position();
                println!(
                    "{} walks {:?}",
                    position.notate(mv),
                    position.walk(mv).unwrap_or_default()
                );
                game.play(mv)?;
            }
            Err(error) => println!("{error}"),
        }
    }
    println!("{}", game.position().fen());
    Ok(())
}
