"""The context's size, from the session's transcript."""

import json
import os

from helpers import needs_posix_files, render, use_templates


def test_the_transcript_stands_in_for_a_missing_context_window(home):
    def reply(tokens, **more):
        usage = {"input_tokens": tokens, "cache_read_input_tokens": tokens}
        return json.dumps({"type": "assistant", "message": {"usage": usage}, **more})

    transcript = home / "transcript.jsonl"
    with transcript.open("w", encoding="utf-8") as file:
        file.seek(400_000_000)
        file.write("\n".join(["", reply(1), reply(21000), reply(5, isSidechain=True), reply(0), '{"usage": cut']))
    use_templates("{{ context.tokens }}", "{{ context.percent }}")
    assert render({"transcript_path": str(transcript)}) == "42000"
    with transcript.open("a", encoding="utf-8") as file:
        file.write('\n{"type": "system", "subtype": "compact_boundary"}')
    assert render({"transcript_path": str(transcript)}) == ""


@needs_posix_files
def test_a_transcript_that_is_a_pipe_is_not_waited_for(home):
    use_templates("{{ context.tokens }}", "{{ context.percent }}")
    os.mkfifo(home / "pipe")
    assert render({"transcript_path": str(home / "pipe")}) == ""
