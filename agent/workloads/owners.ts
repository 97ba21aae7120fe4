/** Started for one connection (`sshd@7-10.0.0.1:22-10.0.0.2:5000`), or named at random. */
const PASSING_UNIT =
  /(@\d+-(unknown|[\d_-]+-\d+|.*:\d+-.*:\d+)|^run-[a-z]?[0-9a-f]+(-i\d+)?|^[0-9a-f]{64}.*)\.service$/;

export const isPassingUnit = (name: string) => PASSING_UNIT.test(name);

/** Takes a cgroup's path, or the whole of `/proc/PID/cgroup`. */
export function ownerOfCgroup(
  cgroup: string,
  containers: readonly { id: string; name: string }[],
): { kind: 'container' | 'unit'; name: string } | null {
  const container = containers.find(({ id }) => cgroup.includes(id));
  if (container) return { kind: 'container', name: container.name };
  // The process of an unknown container is not the work of the unit above it.
  if (/[0-9a-f]{64}/.test(cgroup)) return null;
  const unit = /\/([^/\n]+\.service)(?=\/|$)/m.exec(cgroup)?.[1];
  return unit && !isPassingUnit(unit) ? { kind: 'unit', name: unit } : null;
}
