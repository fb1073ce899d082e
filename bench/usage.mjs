// What a process group has used, as Linux counts it.
import { readdirSync, readFileSync } from "node:fs";

const PAGE_KIB = 4;

/** The scheduler's count in nanoseconds: the 10 ms ticks of `stat` are too coarse for a light load. */
function cpuUs(pid) {
  const threads = readdirSync(`/proc/${pid}/task`);
  const ns = threads.map((thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8")));
  return ns.reduce((a, b) => a + b, 0) / 1000;
}

/** CPU time and resident memory of every process in a process group. */
export function usage(group) {
  const total = { cpuUs: 0, rssKib: 0 };
  for (const pid of readdirSync("/proc").filter(Number)) {
    try {
      const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").pop().split(" ");
      if (fields[2] !== String(group)) continue;
      total.cpuUs += cpuUs(pid);
      total.rssKib += Number(fields[21]) * PAGE_KIB;
    } catch (error) {
      if (!["ENOENT", "ESRCH"].includes(error.code)) throw error; // else it has just exited
    }
  }
  return total;
}
