package dev.gannet.deploy.node;

import dev.gannet.bus.ForwardBus;
import dev.gannet.bus.InProcessBus;
import dev.gannet.bus.host.HostBus;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.InProcessRpc;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.net.Network;
import dev.gannet.core.rpc.NetworkRpc;
import java.net.InetSocketAddress;
import java.util.function.Function;

/**
 * How the nodes of a process reach the others.
 *
 * @param ids gives a node of this process its id, by its name
 */
public record Transport(Rpc rpc, ForwardBus bus, String host, Function<String, NodeId> ids) {
  public static Transport inProcess() {
    return new Transport(new InProcessRpc(), new InProcessBus(), "localhost", NodeId::new);
  }

  /** Takes calls, and waits for the host's forward node. */
  public static Transport attach(NetworkConfig config, Parts parts) {
    Network network = parts.add(config.open(1));
    NetworkRpc rpc =
        parts.add(new NetworkRpc(network, new InetSocketAddress(config.listen(), config.port())));
    HostBus bus = parts.add(HostBus.attach(network, config.socket()));
    Endpoint control = new Endpoint(config.advertised(), rpc.port());
    return new Transport(rpc, bus, config.host(), name -> new NodeId(name, control, bus.forward()));
  }
}
