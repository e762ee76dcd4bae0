import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { retryPolicy } from './api/http.ts';
import { App } from './App.tsx';
import { ignoreHeldEnter } from './game/shields.ts';
import './styles/index.css';

const client = new QueryClient({
  defaultOptions: { queries: retryPolicy },
});
const container = document.getElementById('app');

if (!container) throw new Error('the page has no #app');
addEventListener('keydown', ignoreHeldEnter);
createRoot(container).render(
  <StrictMode>
    <QueryClientProvider client={client}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
