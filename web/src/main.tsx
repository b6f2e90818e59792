import '@fontsource-variable/inter/wght.css';
import './style.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { Problem } from './api/problem.ts';
import { queries } from './api/queries.ts';
import { App } from './shell/app.tsx';
import { applyTheme, theme } from './shell/theme.ts';
import { chosenLanguage, speak } from './words/t.ts';

applyTheme(theme.get());
await speak(chosenLanguage());

/** A refusal is shown on the screen, and is no fault of the app's. */
const onCaughtError = (error: unknown): unknown => error instanceof Problem || console.error(error);

createRoot(document.getElementById('root') as HTMLElement, { onCaughtError }).render(
  <QueryClientProvider client={queries}>
    <BrowserRouter>
      <App />
    </BrowserRouter>
  </QueryClientProvider>,
);
