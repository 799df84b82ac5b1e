import { TenonError } from '../errors.ts';
import { CONTRACT_VERSION, type Plugin } from './plugin.ts';

/** Refuses what is no plugin, one for another contract, and one that is listed twice. */
export function checkPlugin(plugin: Plugin, index: number, plugins: readonly Plugin[]): void {
  if (typeof plugin?.setup !== 'function') {
    throw new TenonError('plugin_incompatible', `Plugin number ${index + 1} has no setup function.`, {
      remedy: 'Call the plugin factory, as in hermes(), and pass what it returns.',
    });
  }
  // A plugin in plain JavaScript that states no version was written for the first.
  if ((plugin.contract ?? 1) !== CONTRACT_VERSION) {
    throw new TenonError(
      'plugin_incompatible',
      `The plugin "${plugin.name}" was written for contract ${plugin.contract}, and this is contract ${CONTRACT_VERSION}.`,
      { remedy: 'Install releases of the plugin and of Tenon that go together.' },
    );
  }
  if (plugins.findIndex((other) => other.name === plugin.name && other.fallback === plugin.fallback) < index) {
    throw new TenonError('plugin_doubled', `The plugin "${plugin.name}" is listed twice.`, {
      remedy: 'Remove one, or give it another name.',
    });
  }
}
