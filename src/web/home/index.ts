export { HomePage } from './home-page.tsx';
export { NeedsYou } from './needs-you.tsx';
