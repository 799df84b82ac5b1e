import type { Header } from './header.ts';
import { firstOf } from './llama-config.ts';
import { type Names, recurrentNames } from './names.ts';

export const MAMBA_NAMES: Names = { ...recurrentNames('mamba'), ssm_in: 'mamba.in_proj', ssm_d: 'mamba.D' };

export function mambaOf(header: Header) {
  const { settings } = header;
  const heads = settings.count('ssm.time_step_rank');
  return {
    heads,
    headSize: settings.count('ssm.inner_size') / heads,
    stateSize: settings.count('ssm.state_size'),
    bias: firstOf(header, 'ssm_in.bias') !== undefined,
    /** What Granite and Nemotron-H spell alike. */
    fields: {
      mamba_n_groups: settings.count('ssm.group_count'),
      mamba_d_conv: settings.count('ssm.conv_kernel'),
      mamba_conv_bias: firstOf(header, 'ssm_conv1d.bias') !== undefined,
    },
  };
}
