//! Input as people and broken programs really produce it.

use crate::support::Sandbox;
use crate::{assert_shows, compress, page_id, pytest_log};

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn crlf_a_bom_and_utf16_give_the_same_result_and_read_back_exactly() {
    let (sandbox, log) = (Sandbox::new(), pytest_log(100) + "错误：邮费不对\n");
    let expected = compress(&sandbox, &["--no-save"], &log);
    let crlf = log.replace('\n', "\r\n");
    let gb18030 = encoding_rs::GB18030.encode(&log).0.to_vec();
    let variants: [(&[&str], Vec<u8>); 4] = [
        (&[], crlf.clone().into()),
        (&[], format!("\u{feff}{log}").into()),
        (&[], utf16(&crlf)),
        (&["--encoding", "gb18030"], gb18030),
    ];
    for (options, input) in variants {
        assert_eq!(compress(&sandbox, &[options, &["--no-save"]].concat(), &input), expected);
        let result = compress(&sandbox, options, &input);
        assert_eq!(sandbox.run(&["vctx-page", "read", page_id(&result)], "").stdout, input);
        let last = sandbox.ok(&["vctx-page", "read", page_id(&result), "--lines", "103"], "");
        assert_eq!(last.trim_end(), "错误：邮费不对");
    }
}

#[test]
fn a_large_utf16_log_is_decoded_as_it_streams() {
    let sandbox = Sandbox::new();
    let result = compress(&sandbox, &[], utf16(&pytest_log(50_000)));
    assert_shows(&result, &["assert 419 == 420"]);
    let line = sandbox.ok(&["vctx-page", "read", page_id(&result), "--lines", "40001"], "");
    assert_eq!(line, "tests/test_post.py::test_parcel_40000 PASSED [ 50%]\n");
}

#[test]
fn invalid_utf8_nul_and_an_unfinished_escape_hide_nothing() {
    let sandbox = Sandbox::new();
    let input = [b"\x1b]0;title\nerror: caf\xe9 \0closed\n", pytest_log(100).as_bytes(), b"\x1b["].concat();
    let result = compress(&sandbox, &[], &input);
    assert_shows(&result, &["error: caf\u{fffd} closed", "assert 419 == 420"]);
    assert_eq!(sandbox.run(&["vctx-page", "read", page_id(&result)], "").stdout, input);
}

#[test]
fn one_huge_line_is_cut_and_stays_readable() {
    let sandbox = Sandbox::new();
    for repeats in [20_000, 2_000_000] {
        let line = format!("first {} last", "长ab".repeat(repeats));
        let result = compress(&sandbox, &[], &line);
        assert_shows(&result, &["first 长ab", "ab last", "[… cut from line 1 …]"]);
        assert!(result.len() < 2100, "{result}");
        assert!(sandbox.ok(&["vctx-page", "read", page_id(&result)], "") == line);
    }
}

#[test]
fn a_bad_json_line_is_answered_and_the_rest_go_on() {
    let request =
        serde_json::json!({ "tool": "pwsh", "command": "pytest $(", "output": pytest_log(100), "exit_code": null });
    let run = Sandbox::new().run(&["rtk-compress", "--json"], format!("{{\"tool\":\"bash\"}}\r\n\r\n{request}"));
    let replies = run.json_lines();
    assert_eq!((run.code, replies.len()), (2, 2));
    assert_shows(replies[0]["error"].as_str().unwrap(), &["line 1", "output"]);
    let output = replies[1]["output"].as_str().unwrap();
    assert_eq!(replies[1]["page"], page_id(output));
    assert_eq!(
        (&replies[1]["bytes_in"], &replies[1]["bytes_out"]),
        (&pytest_log(100).len().into(), &output.len().into())
    );
}

#[test]
fn bad_arguments_name_their_cause() {
    let sandbox = Sandbox::new();
    let cases: [(&[&str], &str); 5] = [
        (&["absent.log"], "absent.log"),
        (&["."], "cannot read"),
        (&["--baseline", "absent.log"], "absent.log"),
        (&["--budget", "10"], "256"),
        (&["--encoding", "klingon"], "gb18030"),
    ];
    for (options, cause) in cases {
        let run = sandbox.run(&[&["rtk-compress"], options].concat(), "");
        assert_eq!(run.code, 2);
        assert_shows(&run.stderr, &[cause]);
    }
}
