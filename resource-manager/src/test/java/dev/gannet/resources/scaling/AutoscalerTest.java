package dev.gannet.resources.scaling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.resources.admission.Capacity;
import dev.gannet.resources.admission.QueueLoad;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class AutoscalerTest {
  private final Autoscaler autoscaler = new Autoscaler();
  private Warehouse warehouse = Warehouse.DEFAULT;
  private Instant now = Instant.EPOCH;
  private long admitted;

  /** Lets seconds pass under a load, with executors of one thread that come and go at once. */
  private int after(int seconds, int running, int waiting) {
    for (int i = 0; i < seconds; i++) {
      Capacity capacity = new Capacity(warehouse.wanted(), warehouse.wanted(), 1);
      warehouse =
          autoscaler.decide(
              warehouse,
              capacity,
              List.of(new QueueLoad("default", 1, running, waiting, running, admitted)),
              now);
      now = now.plusSeconds(1);
    }
    return warehouse.wanted();
  }

  @Test
  void growsUnderPressureAndShrinksWithoutIt() {
    assertThat(after(60, 9, 9)).as("without bounds").isEqualTo(1);
    warehouse = warehouse.changed(new Warehouse.Change(null, 2, 6, null, null));
    assertThat(after(60, 4, 0)).isEqualTo(2);
    assertThat(after(1, 4, 20)).isEqualTo(2);
    assertThat(after(1, 4, 20)).isEqualTo(4);
    assertThat(after(60, 4, 20)).isEqualTo(6);
    assertThat(after(60, 8, 0)).isEqualTo(6);
    assertThat(after(9, 0, 0)).isEqualTo(6);
    assertThat(after(60, 0, 0)).isEqualTo(2);
  }

  @Test
  void suspendsWhenIdleAndResumesAtOnce() {
    warehouse = warehouse.changed(new Warehouse.Change(3, null, null, 5, null));
    assertThat(after(4, 0, 0)).isEqualTo(3);
    admitted++;
    assertThat(after(5, 0, 0)).as("a short statement came between two looks").isEqualTo(3);
    assertThat(after(9, 0, 0)).isZero();
    assertThat(after(1, 0, 1)).isEqualTo(3);
  }

  @Test
  void anOrderToStopHoldsForAWhile() {
    assertThat(after(1, 1, 0)).isEqualTo(1);
    warehouse = warehouse.sized(0);
    assertThat(after(4, 0, 1)).isZero();
    assertThat(after(2, 0, 1)).isEqualTo(1);
    warehouse = warehouse.changed(new Warehouse.Change(null, null, null, null, false)).suspend();
    assertThat(after(60, 0, 1)).isZero();
  }
}
