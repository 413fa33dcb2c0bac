package dev.gannet.coordinator.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class InterruptsTest {
  private final SqlError cancel = SqlError.of(SqlState.QUERY_CANCELED, "cancel");

  private final Interrupts interrupts = new Interrupts();

  @Test
  void cancelIsForgottenWhenThereIsNoWork() {
    interrupts.cancel(cancel);
    interrupts.setBusy(true);
    assertThat(interrupts.isRaised()).isFalse();

    interrupts.cancel(cancel);
    assertThatThrownBy(interrupts::check).isSameAs(cancel);
    interrupts.setBusy(false);
    assertThat(interrupts.isRaised()).isFalse();
  }

  @Test
  void lateTimerCannotStopTheNextStatement() {
    interrupts.setBusy(true);
    Consumer<SqlError> timer = interrupts.canceller();
    interrupts.expire();
    timer.accept(cancel);
    assertThat(interrupts.isRaised()).isFalse();
  }

  @Test
  void terminationLastsAndReachesLateListeners() {
    interrupts.terminate(cancel);
    interrupts.setBusy(false);
    List<SqlError> heard = new ArrayList<>();
    interrupts.listen(heard::add).close();
    assertThat(heard).containsExactly(cancel);
  }
}
