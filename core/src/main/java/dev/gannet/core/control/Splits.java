package dev.gannet.core.control;

import dev.gannet.core.storage.Split;
import java.util.List;

/**
 * Some splits of one scan, for one executor.
 *
 * @param last whether there is no use in asking for more
 */
public record Splits(List<Split> splits, boolean last) {
  public static final Splits NO_MORE = new Splits(List.of(), true);
}
