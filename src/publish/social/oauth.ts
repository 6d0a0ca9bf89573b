import { createHmac } from 'node:crypto';

export type OAuthKeys = Readonly<
  Record<'API_KEY' | 'API_SECRET' | 'ACCESS_TOKEN' | 'ACCESS_TOKEN_SECRET', string>
>;

const encode = (text: string) =>
  encodeURIComponent(text).replace(/[!'()*]/g, mark => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

/** The OAuth 1.0a header of a request whose body is not a URL-encoded form, and so is not signed. */
export function oauthHeader(method: string, url: URL, keys: OAuthKeys, nonce: string, now: number): string {
  const fields = Object.entries({
    oauth_consumer_key: keys.API_KEY,
    oauth_nonce: nonce,
    oauth_signature_method: 'HMAC-SHA1',
    oauth_timestamp: String(Math.floor(now / 1000)),
    oauth_token: keys.ACCESS_TOKEN,
    oauth_version: '1.0',
  });
  const parameters = [...fields, ...url.searchParams].map(pair => pair.map(encode).join('=')).sort();
  const signed = [method, url.origin + url.pathname, parameters.join('&')].map(encode).join('&');
  const key = `${encode(keys.API_SECRET)}&${encode(keys.ACCESS_TOKEN_SECRET)}`;
  fields.push(['oauth_signature', createHmac('sha1', key).update(signed).digest('base64')]);
  return `OAuth ${fields.map(([name, value]) => `${name}="${encode(value)}"`).join(', ')}`;
}
