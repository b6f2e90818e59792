import './style.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { queries } from './api/queries.ts';
import { App } from './shell/app.tsx';
import { applyTheme, theme } from './shell/theme.ts';
import { language, speak } from './words/t.ts';

applyTheme(theme.get());
await speak(language.get());

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <BrowserRouter>
      <App />
    </BrowserRouter>
  </QueryClientProvider>,
);
