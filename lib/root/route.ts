import { handleApi } from './api';

/** What a route file exports to hand every method to the API. */
export const GET = (request: Request) => handleApi(request);
export { GET as DELETE, GET as HEAD, GET as OPTIONS, GET as PATCH, GET as POST, GET as PUT };
