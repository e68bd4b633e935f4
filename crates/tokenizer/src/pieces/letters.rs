// Shared with the build script.

fn is_hiragana(letter: char) -> bool {
    ('ぁ'..='ゖ').contains(&letter)
}

/// Whether a particle, a copula or a form of する opens so, after a noun.
fn opens_tail(letter: char, next: char) -> bool {
    matches!(
        (letter, next),
        ('の' | 'を' | 'に' | 'は' | 'が' | 'と' | 'で' | 'も' | 'へ' | 'や' | 'し' | 'す' | 'だ' | 'な', _) | ('さ', 'れ' | 'せ' | '*') | ('か', 'ら' | '*') | ('ま', 'で' | '*')
    )
}

/// Whether a particle or an attributive form ends so, before a noun.
fn ends_tail(letter: char) -> bool {
    matches!(letter, 'の' | 'を' | 'に' | 'は' | 'が' | 'と' | 'で' | 'も' | 'へ' | 'や' | 'て' | 'た' | 'る' | 'な' | 'ら' | 'う')
}
