import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freeAddress } from '@/test/support/free-address';
import { createFolder, startProgram } from '@/test/support/process';
import type { Load } from './product';
import type { Contender } from './steady';
import type { Target } from './target';

/** Debian's blackbox exporter, scraped and stored by Prometheus. */
export async function startBlackbox(target: Target, { count, everyMs }: Load): Promise<Contender> {
  const folder = createFolder();
  const [exporterAddress, prometheusAddress] = [await freeAddress(), await freeAddress()];

  function start(program: string, address: string, config: object, ...flags: string[]) {
    const path = join(folder.path, `${program}.yml`);
    writeFileSync(path, JSON.stringify(config));
    return {
      title: program,
      ...startProgram([program, `--config.file=${path}`, `--web.listen-address=${address}`, ...flags]),
    };
  }

  const job = {
    job_name: 'checks',
    metrics_path: '/probe',
    scrape_interval: `${everyMs}ms`,
    params: { module: ['plain'] },
    static_configs: [{ targets: Array.from({ length: count }, (_, index) => target.urlOf(index)) }],
    relabel_configs: [
      { source_labels: ['__address__'], target_label: '__param_target' },
      { source_labels: ['__param_target'], target_label: 'instance' },
      { target_label: '__address__', replacement: exporterAddress },
    ],
  };
  const programs = [
    start('prometheus-blackbox-exporter', exporterAddress, {
      modules: { plain: { prober: 'http', http: { preferred_ip_protocol: 'ip4' } } },
    }),
    start(
      'prometheus',
      prometheusAddress,
      { scrape_configs: [job] },
      `--storage.tsdb.path=${join(folder.path, 'data')}`,
    ),
  ];

  return {
    name: 'blackbox exporter with Prometheus',
    processes: () => programs.map(({ pid, title }) => ({ pid, title })),
    async storedRuns(until) {
      const query = new URLSearchParams({
        query: 'sum(sum_over_time(probe_success[1h]))',
        time: String(until / 1000),
      });
      const response = await fetch(`http://${prometheusAddress}/api/v1/query?${query}`);
      const { data } = (await response.json()) as { data: { result: { value: [number, string] }[] } };
      return Number(data.result[0]?.value[1] ?? 0);
    },
    async stop() {
      await Promise.all(programs.map((program) => program.stop()));
      folder.remove();
    },
  };
}
