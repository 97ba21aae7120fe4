import type { ReactNode } from 'react';
import { Copyable } from '@/components/ui/copyable';
import { useOrigin } from '@/components/ui/use-origin';
import { curlLine } from './curl';
import type { Route } from './document';
import { Field, Fields } from './fields';
import { Prose } from '@/components/ui/prose';

function Part({ title, note, children }: { title: string; note?: string; children?: ReactNode }) {
  return (
    <div>
      <h3 className="mb-1 font-medium">
        {title} {note && <span className="ml-1 text-xs font-normal text-muted">{note}</span>}
      </h3>
      {children}
    </div>
  );
}

const typesOf = (content = {}) => Object.keys(content).join(' or ');

export function RouteDetail({ route }: { route: Route }) {
  const { description, parameters, requestBody, answers } = route;
  const curl = curlLine(route, useOrigin());
  const body = requestBody?.content['application/json']?.schema;
  const [success, ...refusals] = answers;
  const answer = success?.content?.['application/json']?.schema;
  return (
    <div className="flex flex-col gap-4 pt-1 pb-5">
      <p>
        <Prose text={description} />
        {curl.includes('-b cookies.txt') && (
          <>
            {' '}
            <a href="#signIn" className="text-link underline underline-offset-2">
              Signing in
            </a>{' '}
            writes <code>cookies.txt</code>.
          </>
        )}
      </p>
      <Copyable name="Example" text={curl} />
      {parameters.length > 0 && (
        <Part title="Parameters">
          <ul aria-label="Parameters">
            {parameters.map(({ name, in: place, required, schema, description }) => (
              <Field
                key={`${place} ${name}`}
                name={name}
                schema={description ? { ...schema, description } : schema}
                note={required ? place : `${place}, optional`}
              />
            ))}
          </ul>
        </Part>
      )}
      {requestBody && (
        <Part title="Body" note={typesOf(requestBody.content)}>
          {body && <Fields label="the body" schema={body} />}
        </Part>
      )}
      {success && (
        <Part title={`Answers ${success.status}`} note={typesOf(success.content)}>
          {answer ? <Fields label="the answer" schema={answer} /> : <Prose text={success.description} />}
        </Part>
      )}
      <Part title="Refusals">
        <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-0.5 text-muted">
          {refusals.map(({ status, description }) => (
            <div key={status} className="contents">
              <dt className="tabular-nums">{status === 'default' ? 'Other' : status}</dt>
              <dd>
                <Prose text={description} />
              </dd>
            </div>
          ))}
        </dl>
      </Part>
    </div>
  );
}
