export const servicePath = (name: string) => `/services/${encodeURIComponent(name)}`;
export const reportPath = (service: string) => `/report/${encodeURIComponent(service)}`;
export const checkPath = (id: string) => `/checks/${id}`;
export const incidentPath = (id: string) => `/incidents/${id}`;

/** Next.js hands a page its segments still percent-encoded. */
export const nameInPath = decodeURIComponent;
