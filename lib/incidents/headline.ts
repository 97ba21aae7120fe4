interface Titled {
  title: string;
  service: string | null;
}

/** Checks of different services often share a name, so a title alone may not say what broke. */
export function omitsService({ title, service }: Titled): boolean {
  return service !== null && !` ${title.toLowerCase()} `.includes(` ${service.toLowerCase()} `);
}

/** For a list of incidents: "search: health is down". */
export function headlineOf(incident: Titled): string {
  return omitsService(incident) ? `${incident.service}: ${incident.title}` : incident.title;
}
