package dev.gannet.coordinator.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.metadata.cluster.Role;
import dev.gannet.pgwire.login.Login;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SessionsTest {
  private final Sessions sessions =
      new Sessions(
          () -> {
            throw new AssertionError("opening a session must not read metadata");
          },
          Clock.systemUTC(),
          new SplittableRandom(1),
          1);

  @Test
  void closedSessionMakesRoomForAnother() {
    List<Session> open = Stream.generate(this::open).limit(Sessions.MAX_SESSIONS).toList();
    assertThatThrownBy(this::open)
        .hasFieldOrPropertyWithValue("state", SqlState.TOO_MANY_CONNECTIONS);

    sessions.close(open.getFirst());
    assertThat(open().identity()).isNotIn(open.stream().map(Session::identity).toList());
  }

  @Test
  void stoppingEndsSessionsAndAdmitsNone() {
    Session session = open();
    sessions.stop();

    assertThat(session.interrupts().termination())
        .map(SqlError::state)
        .contains(SqlState.ADMIN_SHUTDOWN);
    assertThatThrownBy(this::open)
        .hasFieldOrPropertyWithValue("state", SqlState.CANNOT_CONNECT_NOW);
  }

  private Session open() {
    return sessions
        .open(
            new Login.Client("gannet", "gannet", Map.of()),
            Role.FIRST,
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 1),
            new Interrupts(),
            (_, _) -> {})
        .session();
  }
}
