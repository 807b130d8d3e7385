//! Files as people really save them give the same track as a clean file.

use chicane_tracks::{ImportOptions, Track, import};

use crate::stadium;

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        text.into(),
        text.replace('\n', "\r\n").into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ]
}

#[test]
fn json_may_have_any_encoding_comments_and_trailing_commas() {
    let clean = stadium(r#""description": "Zoë""#);
    let expected = crate::track(&clean);
    let untidy =
        format!("// Mine\n{}", clean.replace(" },", ", } /* next */ ,").replace("\n]", ",\n]"));
    for bytes in encodings(&untidy) {
        let track = Track::from_json("t", &bytes).unwrap();
        assert_eq!((track.points(), &*track.description), (expected.points(), "Zoë"));
    }
}

/// A ring, with each row of east, north, right and left written by `row`.
fn table(header: &str, row: impl Fn([String; 4]) -> String) -> String {
    let rows = (0..40).map(|n| {
        let (sin, cos) = (f64::from(n) * std::f64::consts::TAU / 40.0).sin_cos();
        row([1100.5 + 90.0 * cos, 60.0 * sin, 5.25, 6.5].map(|value| format!("{value:.3}"))) + "\n"
    });
    header.to_owned() + &rows.collect::<String>()
}

fn imported(bytes: &[u8]) -> Result<String, String> {
    import("ring.csv", bytes, &ImportOptions::default())
        .map(|it| it.json)
        .map_err(|it| it.to_string())
}

#[test]
fn a_table_may_be_laid_out_in_any_usual_way() {
    let clean = table("# x_m,y_m,w_tr_right_m,w_tr_left_m\n", |row| row.join(","));
    let forms = [
        table("", |row| row.join(",")),
        table("x;y;right;left\n", |row| row.join(";").replace('.', ",")),
        table("X (m)\tY (m)\tWidth right\tWidth left\n", |row| row.join("\t")),
        table("# x y right left\n", |row| row.join("   ")),
        table("W_TR_LEFT_M,Y_M,note,X_M,W_TR_RIGHT_M\n", |[x, y, r, l]| {
            format!("{l},{y},\"a, b\",{x},{r}")
        }),
        table("My circuit, 2024, 3\n\nx,y,right,left\n,,,\n", |row| row.join(", ") + ",\n"),
        table("sep=,\nx,y,right,left\n", |row| {
            row.map(|it| format!("\"{}\"", it.replace('.', ","))).join(",")
        }),
    ];
    let expected = imported(clean.as_bytes()).unwrap();
    for bytes in forms.iter().map(|form| form.clone().into_bytes()).chain(encodings(&clean)) {
        assert_eq!(imported(&bytes).as_ref(), Ok(&expected), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn an_unclear_table_is_refused_with_its_line_and_cause() {
    let clean = table("x,y,right,left\n", |row| row.join(","));
    let cases = [
        (table("", |row| row[..3].join(",")), ":1:1: it is not clear what these 3 columns are"),
        (
            table("x,y,right,left\n", |row| row.join(",").replace('.', ",")),
            ":2:1: this row has 8 cells",
        ),
        (table("a,b,c,d\n", |row| row.join(",")), ":1:1: this is neither"),
        (clean.replace("60.000", "6O.000"), ":12:1: `6O.000` in column 2 is not a number"),
        (clean.replace("1190.500", "#DIV/0!"), ":2:1: `#DIV/0!` in column 1"),
        (clean.replace("60.000", "NaN"), ":12:1: `NaN`"),
        (clean.replace("60.000", ""), ":12:1: column 2 is empty"),
        (clean.replace("6.500", "-6.5"), ":2:1: -6.5 in column 4 cannot be a width"),
        (clean.replace("6.500", ""), ":2:1: this row gives the width on only one side"),
        ("```json\n{}\n```".to_owned(), "remove the lines of ```"),
        (clean.replace("left", "x"), "two columns mean `x`"),
        ("9.28,45.61\n9.29,45.62\n9.28,45.63\n".to_owned(), "if the numbers are degrees"),
    ];
    for (text, cause) in cases {
        let message = imported(text.as_bytes()).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
