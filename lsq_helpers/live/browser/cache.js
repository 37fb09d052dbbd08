// The frames that a figure holds, within a limit. Those not wanted for longest go first.

const CACHE_LIMIT = 12e6; // characters for each figure

function createCache() {
  const entries = new Map();
  let total = 0;

  function remove(key) {
    total -= entries.get(key)?.size ?? 0;
    entries.delete(key);
  }

  function keep(key, entry) {
    remove(key);
    entries.set(key, entry);
    total += entry.size;
    for (const oldest of entries.keys()) {
      if (total <= CACHE_LIMIT || oldest === key) break;
      remove(oldest);
    }
  }

  return {
    add: (setting, frame) => keep(keyOf(setting), { setting, frame, size: 200 + (frame.svg?.length ?? 0) }),
    get(key) {
      const entry = entries.get(key);
      if (entry) keep(key, entry);
      return entry?.frame;
    },
    // How many frames may be fetched ahead before they would push each other out.
    capacity: () => (entries.size ? (0.7 * CACHE_LIMIT * entries.size) / total : 2),
    // Of the frames that differ from `setting` in this one part, the least different.
    nearest({ indices, dragged }, { control, point }) {
      let [best, least] = [undefined, Infinity];
      for (const { setting, frame } of entries.values()) {
        if (frame.error) continue;
        const distance =
          point === undefined
            ? Math.abs(setting.indices[control] - indices[control])
            : Math.hypot(...frame.points[point].map((value, axis) => value - dragged[point][axis]));
        if (
          distance < least &&
          setting.indices.every((index, k) => k === control || index === indices[k]) &&
          setting.dragged.every((position, k) => k === point || position === dragged[k])
        ) {
          [best, least] = [frame, distance];
        }
      }
      return best;
    },
  };
}
