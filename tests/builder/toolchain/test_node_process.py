from unroll.toolchain.node_process import node_process, while_node_works

# It cannot finish a job until the file that the job names exists.
WAITING = """
const { existsSync } = require("node:fs");
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const end = Date.now() + 20_000;
  while (!existsSync(JSON.parse(line))) if (Date.now() > end) process.exit(1);
  console.log("unroll: done");
});
"""


def script(folder):
    (folder / "waiting.cjs").write_text(WAITING)
    return folder / "waiting.cjs"


def test_other_work_is_done_during_a_job_and_only_inside_its_block():
    with node_process("waiting", None, script) as process:
        awaited = process.folder / "awaited"
        with while_node_works(awaited.touch):
            assert not awaited.exists()
            process.run("awaited", "It waited in vain:")
        awaited.unlink()
        process.run("waiting.cjs", "It waited in vain:")
        assert not awaited.exists()
        assert process.jobs_done == 2
