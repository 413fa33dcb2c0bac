package dev.gannet.coordinator.cluster;

import dev.gannet.coordinator.session.Activity;
import dev.gannet.coordinator.session.Session;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import java.time.Instant;
import java.util.Optional;

/** A session of some coordinator. */
public record SessionReport(
    String coordinator,
    Session.Identity identity,
    Optional<Endpoint> client,
    Instant started,
    Activity.Moment moment,
    Optional<Activity.Wait> waitingFor) {
  static SessionReport of(NodeId coordinator, Session session) {
    Activity activity = session.activity();
    Activity.Moment now = activity.moment();
    return new SessionReport(
        coordinator.name(),
        session.identity(),
        activity
            .client()
            .map(address -> new Endpoint(address.getAddress().getHostAddress(), address.getPort())),
        activity.started(),
        new Activity.Moment(
            now.state(),
            now.since(),
            now.transactionStart(),
            now.statementStart(),
            Activity.withoutSecrets(now.text()),
            now.application()),
        activity.waitingFor());
  }

  SessionReport waitingFor(Activity.Wait event) {
    return new SessionReport(coordinator, identity, client, started, moment, Optional.of(event));
  }
}
