import { LabIcon } from '@jupyterlab/ui-components';

export const sparkIcon = new LabIcon({
  name: 'emr-spark:icon',
  svgstr:
    '<svg xmlns="http://www.w3.org/2000/svg" width="16" viewBox="0 0 24 24"><g class="jp-icon3 jp-icon-selectable" fill="#616161"><path d="M14 1 6 10h5l-1 6 8-9h-5z"/><rect x="2" y="18" width="5.5" height="5" rx="1"/><rect x="9.25" y="18" width="5.5" height="5" rx="1"/><rect x="16.5" y="18" width="5.5" height="5" rx="1"/></g></svg>'
});
