//! LSA against a matrix with known axes, and word vectors against what they should mean.

use shiwake_embedding::{TermVectors, built_in_vectors, principal_axes, read_vectors};
use shiwake_matrix::{SparseMatrix, dot};
use shiwake_tokenizer::{Lexicon, Tokenizer};

fn lexicon(text: &str) -> Lexicon {
    Tokenizer::new(&Default::default()).unwrap().tokenize(&[text]).unwrap().lexicon
}

fn vector(vectors: &TermVectors, lexicon: &Lexicon, word: &str) -> Vec<f32> {
    let (scale, bytes) = vectors.get(lexicon.find(word).unwrap()).unwrap();
    bytes.iter().map(|&byte| scale * f32::from(byte)).collect()
}

/// Block `b` has 5 rows and 4 columns of its own, all `0.8^b`. Axis `b` is then ½ on those columns.
fn blocks(count: usize) -> SparseMatrix {
    SparseMatrix::from_fn(5 * count, 4 * count, |index, row| {
        let block = index as u32 / 5;
        row.extend((4 * block..4 * block + 4).map(|column| (column, 0.8f32.powi(block as i32))));
    })
}

#[test]
fn lsa_finds_the_known_axes_in_order() {
    let matrix = blocks(40);
    let axes =
        principal_axes(&matrix, &matrix.transposed(), 5, &Vec::from_iter(0..matrix.rows() as u64));
    assert_eq!(axes.dim(), (160, 5));
    for ((column, axis), value) in axes.indexed_iter() {
        let expected = if column / 4 == axis { 0.5 } else { 0.0 };
        assert!((value.abs() - expected).abs() < 2e-3, "axis {axis}, column {column}: {value}");
    }
}

#[test]
fn lsa_gives_no_more_axes_than_the_rank() {
    let matrix = blocks(3);
    assert_eq!(
        principal_axes(&matrix, &matrix.transposed(), 48, &Vec::from_iter(0..matrix.rows() as u64))
            .ncols(),
        3
    );
}

#[test]
fn built_in_words_are_nearer_within_a_subject_than_across() {
    let lexicon = lexicon("横綱、投手、株価、為替、女優、脚本");
    let vectors = built_in_vectors(&lexicon, |_| 0.0);
    let cosine = |a, b| {
        let (a, b) = (vector(&vectors, &lexicon, a), vector(&vectors, &lexicon, b));
        dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
    };
    for (word, near, far) in
        [("横綱", "投手", "株価"), ("株価", "為替", "女優"), ("女優", "脚本", "投手")]
    {
        assert!(cosine(word, near) > cosine(word, far) + 0.2, "{word}");
    }
}

#[test]
fn word2vec_text_and_binary_give_the_files_vectors_less_their_mean() {
    let words = [("野球", [3.0f32, 1.0]), ("無用", [9.0, 9.0]), ("NHK", [1.0, 3.0])];
    let mut text = b"3 2\r\n".to_vec();
    let mut binary = b"3 2\n".to_vec();
    for (word, [x, y]) in words {
        text.extend(format!("{word} {x} {y}\r\n").bytes());
        binary.extend([word.as_bytes(), b" ", &x.to_le_bytes(), &y.to_le_bytes(), b"\n"].concat());
    }
    let (lexicon, file) = (lexicon("野球とnhk"), tempfile::NamedTempFile::new().unwrap());
    let read = |bytes: &[u8]| {
        std::fs::write(&file, bytes).unwrap();
        read_vectors(file.path(), &lexicon, str::to_lowercase)
    };
    for bytes in [&text, &binary] {
        let vectors = read(bytes).unwrap();
        assert_eq!(vector(&vectors, &lexicon, "野球"), [1.0, -1.0]);
        assert_eq!(vector(&vectors, &lexicon, "nhk"), [-1.0, 1.0]);
        assert!(read(&bytes[..bytes.len() - 4]).unwrap_err().to_string().contains("word 3 of 3"));
    }
    for wrong in ["", "野球 1 2\n", "1 2\n無用 1 2\n", "1 2\n野球 1 nan\n", "9999999999 99999999\n"]
    {
        assert!(read(wrong.as_bytes()).is_err(), "{wrong}");
    }
}
