def test_a_message_that_names_a_file_is_refused_with_both_remedies(command, tmp_path):
    (tmp_path / "secret.txt").write_text("Noon")
    refusal = command("share", "secret.txt", "--out", "slides", status=2)
    assert '< "secret.txt"' in refusal
    assert '"secret.txt "' in refusal
    assert not (tmp_path / "slides").exists()
    command("share", "secret.txt ", "--out", "slides")
    assert (tmp_path / "slides/slide-1.pdf").exists()
