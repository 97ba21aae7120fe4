import type { ErrorRow } from '@/lib/analytics/errors/contracts';
import type { ListRow, Totals } from '@/lib/analytics/traffic/contracts';
import type { Vitals } from '@/lib/analytics/vitals/contracts';
import { SECOND } from '@/lib/platform/duration';
import { showTime } from '../arguments';
import { lean, rounded } from '../size';
import { safeText } from './redact';

const LONGEST_NAME = 300;

type SnakeCase<Name extends string> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `_${Lowercase<First>}`}${SnakeCase<Rest>}`
  : Name;

export function snakeCase<Name extends string>(name: Name): SnakeCase<Name> {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`) as SnakeCase<Name>;
}

export const showTotals = ({ visitors, visits, views, bounce, time }: Totals) =>
  lean({
    visitors,
    visits,
    views,
    bounce_percent: bounce && rounded(bounce),
    visit_seconds: time && rounded(time / SECOND),
  });

export const showRow = ({ name, visitors, views, conversion }: ListRow) =>
  lean({
    name: safeText(name, LONGEST_NAME),
    visitors,
    views,
    conversion_percent: conversion && rounded(conversion),
  });

export const showScriptError = ({ message, place, count, visitors, firstSeen, deploy }: ErrorRow) =>
  lean({
    message: safeText(message, LONGEST_NAME),
    place: place && safeText(place, LONGEST_NAME),
    count,
    visitors,
    first_seen: showTime(firstSeen),
    after_deploy: deploy?.version,
  });

/** Undefined when none was measured. */
export function showVitals(vitals: Vitals) {
  const measured = Object.entries(vitals).flatMap(([name, vital]) =>
    vital ? [[name.toLowerCase(), { p75: rounded(vital.p75), rating: vital.rating }] as const] : [],
  );
  return measured.length > 0 ? Object.fromEntries(measured) : undefined;
}
