//! Text in each encoding that files are saved in.

use chicane_data::decode_text;

#[test]
fn utf_8_and_utf_16_decode_with_and_without_a_byte_order_mark() {
    for text in
        ["{}", "x,y\r\n1,2", "{ \"name\": \"Nürburgring – 鈴鹿 🏁\" }", "#鈴鹿サーキット\nx,y"]
    {
        for saved in [text.to_owned(), format!("\u{feff}{text}")] {
            let utf_16 = |order: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(order).collect();
            let forms: [Vec<u8>; 3] =
                [saved.clone().into(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)];
            for bytes in forms {
                assert_eq!(decode_text(&bytes), text, "{bytes:x?}");
            }
        }
    }
}

#[test]
fn what_is_not_utf_8_is_windows_1252_however_little_there_is_to_go_by() {
    assert_eq!(decode_text(b"\xe9"), "é");
    assert_eq!(decode_text(b"N\xfcrburgring \x96 \x93GP\x94 \x80"), "Nürburgring – “GP” €");
}

#[test]
fn a_mark_wins_over_a_damaged_character() {
    assert_eq!(decode_text(b"\xef\xbb\xbfcaf\xc3\xa9 \xff"), "café \u{fffd}");
}

#[test]
fn a_stray_zero_at_the_start_does_not_make_text_utf_16() {
    for text in ["\0v 0 0 0\n", "#\0\nv 0 0 0\n", ""] {
        assert_eq!(decode_text(text.as_bytes()), text);
    }
}
