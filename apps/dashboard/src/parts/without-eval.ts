import { config } from 'zod';

// The page's security policy forbids eval, which zod tries as each schema is made. So this is imported first.
config({ jitless: true });
