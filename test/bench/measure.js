export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

export function median(values) {
  return percentile(values, 0.5);
}

/** The median milliseconds of each job. The jobs take turns, so that a busy moment costs them all alike. */
export function timeInTurns(jobs, rounds) {
  const times = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    jobs.forEach((job, index) => {
      const startedAt = performance.now();
      job();
      times[index].push(performance.now() - startedAt);
    });
  }
  return times.map(median);
}
