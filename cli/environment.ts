import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'dotenv';
import type { WorkerOptions } from '@/worker/start';

export interface Flags {
  port: number;
  host: string;
  data?: string;
  config?: string;
}

const isFile = (path: string) => existsSync(path) && statSync(path).isFile();

/** Fills in what the environment lacks from `./.env`. One of kogut's variables left empty counts as unset. */
export function loadEnvFile(): void {
  const fromFile = isFile('.env') ? parse(readFileSync('.env')) : {};
  for (const [name, value] of Object.entries(fromFile)) process.env[name] ??= value;
  for (const [name, value] of Object.entries(process.env)) {
    if (value === '' && /^(PORT$|KOGUT_|DATABASE_)/.test(name)) delete process.env[name];
  }
}

export function assertDatabaseEnvironment({ needsSecret = true } = {}): void {
  if (!process.env.DATABASE_URL)
    throw new Error('DATABASE_URL is not set; set it, or use kogut start, which brings its own database');
  if (needsSecret && !process.env.KOGUT_SECRET)
    throw new Error('KOGUT_SECRET is needed with DATABASE_URL; make one with: openssl rand -hex 32');
}

/** A file that was asked for must exist; the default one may appear later. */
export function configPaths({ config }: Flags): WorkerOptions {
  if (!config) return { optionalConfigPath: resolve('kogut.toml') };
  if (!isFile(config)) throw new Error(`there is no configuration file at ${resolve(config)}`);
  return { configPath: resolve(config) };
}
