// What managed settings leave running. The doctor's tests and those with the real client go through the same cases.
const MAIN = 'managed-settings.json';
const part = (name) => `managed-settings.d/${name}`;
const FORCED = { enabledPlugins: { 'truthgate@truthgate': true } };

const MANAGED_ONLY = 'allowManagedHooksOnly';
const PLUGIN_ONLY = 'strictPluginOnlyCustomization';
const DISABLE = 'disableAllHooks';

/**
 * `managed` is the content of the managed folder, and `local` the project's local settings. `install` and `plugin`
 * name the setting that stops the hook when it is there in that way, and are absent if it runs. `onlyAs` picks one way.
 */
const POLICIES = [
  { managed: { [MAIN]: { [DISABLE]: true, ...FORCED } }, install: DISABLE, plugin: DISABLE },
  { managed: { [MAIN]: { [DISABLE]: true } }, local: { [DISABLE]: false }, install: DISABLE, plugin: DISABLE },
  { managed: { [MAIN]: { [DISABLE]: false } }, local: { [DISABLE]: true } },
  { managed: { [MAIN]: { [MANAGED_ONLY]: true } }, install: MANAGED_ONLY, plugin: MANAGED_ONLY },
  { managed: { [MAIN]: { [MANAGED_ONLY]: 'yes' } }, install: MANAGED_ONLY, plugin: MANAGED_ONLY },
  { managed: { [MAIN]: { [MANAGED_ONLY]: true, ...FORCED } }, onlyAs: 'plugin' },
  { managed: { [MAIN]: FORCED }, local: { [DISABLE]: true }, onlyAs: 'plugin' },
  { managed: { [MAIN]: { [PLUGIN_ONLY]: true } }, install: PLUGIN_ONLY },
  { managed: { [MAIN]: { [PLUGIN_ONLY]: ['skills'] } } },
  {
    managed: { [MAIN]: { [PLUGIN_ONLY]: ['hooks'] }, [part('a.json')]: { [PLUGIN_ONLY]: ['skills'] } },
    install: PLUGIN_ONLY,
  },
  { managed: { [MAIN]: { [PLUGIN_ONLY]: ['hooks'] }, [part('a.json')]: { [PLUGIN_ONLY]: false } } },
  { managed: { [MAIN]: { [PLUGIN_ONLY]: true }, [part('a.json')]: { [PLUGIN_ONLY]: ['skills'] } } },
  { managed: { [MAIN]: { [MANAGED_ONLY]: true }, [part('a.json')]: { [MANAGED_ONLY]: false } } },
  {
    managed: { [part('10.json')]: { [MANAGED_ONLY]: false }, [part('9.json')]: { [MANAGED_ONLY]: true } },
    install: MANAGED_ONLY,
    plugin: MANAGED_ONLY,
  },
  { managed: { [part('.a.json')]: { [DISABLE]: true }, [part('a.json.bak')]: { [DISABLE]: true } } },
  { managed: {}, local: { [MANAGED_ONLY]: true, [PLUGIN_ONLY]: true } },
];

/** Each policy with each way to have the hook that it applies to. */
export const POLICY_CASES = POLICIES.flatMap(({ managed, local = {}, onlyAs, ...stoppedBy }) =>
  (onlyAs ? [onlyAs] : ['install', 'plugin']).map((way) => ({
    title: `the ${way} under ${JSON.stringify({ managed, local })}`,
    managed,
    local,
    way,
    stoppedBy: stoppedBy[way],
  })),
);
