import { isIP } from 'node:net';
import { domainToASCII } from 'node:url';
import ipaddr from 'ipaddr.js';
import type { Test } from '../conditions';
import type { DnsAssertion } from './fields';
import { listedAnswers, type RecordType } from './records';

interface Answered {
  answers: string[];
  summary: string;
}

/** One spelling for all that DNS holds to be the same. Only TXT keeps its letter case. */
export function canonical(text: string, type: RecordType): string {
  if (type === 'TXT') return text;
  const plain = text.trim().toLowerCase();
  if (type === 'A' || type === 'AAAA') return isIP(plain) ? ipaddr.parse(plain).toString() : plain;
  return plain
    .replaceAll('"', '')
    .split(/\s+/)
    .map((word) => (/[^ -~]/.test(word) && domainToASCII(word)) || word)
    .map((word) => word.replace(/(?<=.)\.$/, ''))
    .join(' ');
}

/** Zone files and dig show a TXT record in quoted pieces. */
function asTyped(text: string, type: RecordType): string {
  const unquoted = type === 'TXT' ? /^\s*"(.*)"\s*$/s.exec(text)?.[1]?.replace(/"\s+"/g, '') : undefined;
  return canonical(unquoted ?? text, type);
}

function answersAre(text: string, type: RecordType): Test<Answered> {
  const wanted = listedAnswers(text, type).map((answer) => asTyped(answer, type));
  // The numbers before a mail server's or a service's name may be left out.
  const matches = (answer: string, one: string) =>
    answer === one || ((type === 'MX' || type === 'SRV') && answer.endsWith(` ${one}`));
  return ({ answers, summary }) => {
    const hasAll = wanted.every((one) => answers.some((answer) => matches(answer, one)));
    const hasNoOther =
      type === 'TXT' || answers.every((answer) => wanted.some((one) => matches(answer, one)));
    return hasAll && hasNoOther ? null : `Expected ${showAnswers(wanted, type)}, got ${summary}`;
  };
}

function someAnswerHas(text: string, type: RecordType, isWanted: boolean): Test<Answered> {
  const phrase = asTyped(text, type);
  // 10.0.0.1 is not part of 10.0.0.12.
  const isWhole = (type === 'A' || type === 'AAAA') && isIP(phrase) !== 0;
  return ({ answers, summary }) =>
    answers.some((answer) => (isWhole ? answer === phrase : answer.includes(phrase))) === isWanted
      ? null
      : `Expected ${isWanted ? 'an' : 'no'} answer with ${JSON.stringify(phrase)}, got ${summary}`;
}

export function showAnswers(answers: string[], type: RecordType): string {
  return answers.map((answer) => (type === 'TXT' ? JSON.stringify(answer) : answer)).join(', ');
}

export function testsOf({ equals, bodyContains, bodyNotContains }: DnsAssertion, type: RecordType) {
  return [
    equals != null && answersAre(equals, type),
    bodyContains != null && someAnswerHas(bodyContains, type, true),
    bodyNotContains != null && someAnswerHas(bodyNotContains, type, false),
  ];
}
