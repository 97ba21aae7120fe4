import { hostname } from 'node:os';
import { now } from '@/lib/platform/clock';
import { describeDuration } from '@/lib/platform/duration';
import { log } from '@/lib/platform/log';
import { Alarm } from '../alarm';
import type { EdgeSettings } from './settings';

/** Raises the alarm when kogut's calls stop, or never begin, and clears it at the next one. */
export class CallWatch {
  isSilent = false;
  lastCallAt: number | null = null;

  private readonly alarm = new Alarm('edge');
  private readonly startedAt = now();
  private link = '';
  private timer: NodeJS.Timeout;

  constructor(private readonly settings: EdgeSettings) {
    this.alarm.setChannels(settings.channels);
    this.timer = setTimeout(() => this.raise(), settings.afterMs);
  }

  /** `link` is where the caller says that people reach it. */
  onCall(link: string): void {
    this.link = link;
    if (this.isSilent) {
      const lines = [`It was silent for ${this.silence()}, and its checks are running.`];
      this.alarm.clear({ title: 'kogut is back', lines, link });
    }
    if (this.isSilent || this.lastCallAt === null) log.info('kogut is calling');
    this.isSilent = false;
    this.lastCallAt = now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.raise(), this.settings.afterMs);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.alarm.stop();
  }

  private silence(): string {
    return describeDuration(now() - (this.lastCallAt ?? this.startedAt));
  }

  private raise(): void {
    const edge = `kogut edge on ${hostname()}`;
    const lines = [
      this.lastCallAt === null
        ? `${edge} has had no call since it started, ${this.silence()} ago.`
        : `${edge} has had no call for ${this.silence()}.`,
      'kogut is down, cut off or not checking, so its alerts may not arrive.',
    ];
    log.warn({ silence: this.silence() }, 'kogut is not calling');
    this.alarm.raise({ title: `kogut is ${this.isSilent ? 'still ' : ''}silent`, lines, link: this.link });
    this.isSilent = true;
    this.timer = setTimeout(() => this.raise(), this.settings.remindEveryMs);
  }
}
