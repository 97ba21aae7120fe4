export const isWildcard = (address: string) => address === '0.0.0.0' || address === '::';

export const isLoopback = (address: string) => address.startsWith('127.') || address === '::1';
