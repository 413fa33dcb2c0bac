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
  private static final SqlError CANCEL = SqlError.of(SqlState.QUERY_CANCELED, "cancel");

  private final Interrupts interrupts = new Interrupts();

  @Test
  void cancelIsForgottenWhenThereIsNoWork() {
    interrupts.cancel(CANCEL);
    interrupts.setBusy(true);
    assertThat(interrupts.isRaised()).isFalse();

    interrupts.cancel(CANCEL);
    assertThatThrownBy(interrupts::check).isSameAs(CANCEL);
    interrupts.setBusy(false);
    assertThat(interrupts.isRaised()).isFalse();
  }

  @Test
  void lateTimerCannotStopTheNextStatement() {
    interrupts.setBusy(true);
    Consumer<SqlError> timer = interrupts.canceller();
    interrupts.expire();
    timer.accept(CANCEL);
    assertThat(interrupts.isRaised()).isFalse();
  }

  @Test
  void terminationLastsAndReachesLateListeners() {
    interrupts.terminate(CANCEL);
    interrupts.setBusy(false);
    List<SqlError> heard = new ArrayList<>();
    interrupts.listen(heard::add).close();
    assertThat(heard).containsExactly(CANCEL);
  }
}
