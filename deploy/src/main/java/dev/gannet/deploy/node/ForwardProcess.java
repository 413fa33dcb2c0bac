package dev.gannet.deploy.node;

import dev.gannet.bus.forward.ForwardNode;
import dev.gannet.core.control.Endpoint;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.net.Network;
import dev.gannet.core.rpc.NetworkRpc;
import dev.gannet.resources.membership.MembershipCalls;
import dev.gannet.resources.membership.Node;
import dev.gannet.resources.membership.NodeRole;
import dev.gannet.resources.membership.Registration;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;

/** A host's forward node, in a process of its own. */
public final class ForwardProcess {
  private ForwardProcess() {}

  /** Starts it, waits until a coordinator has accepted it, and gives its address. */
  public static Endpoint start(
      NetworkConfig config, Optional<String> name, int threads, List<NodeId> seeds, Parts parts) {
    Network network = parts.add(config.open(threads));
    ForwardNode forward =
        parts.add(
            new ForwardNode(
                network,
                new InetSocketAddress(config.listen(), config.port()),
                config.advertised(),
                config.socket(),
                ForwardNode.DEFAULT_POOL_BYTES));
    // It makes calls, and takes none.
    NetworkRpc rpc =
        parts.add(
            new NetworkRpc(network, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)));
    Endpoint address = forward.endpoint();
    NodeId id = new NodeId(name.orElse("forward-" + address), null, address);
    var _ = Seeds.await(rpc, seeds, MembershipCalls::cluster);
    parts
        .add(
            new Registration(
                rpc,
                Node.of(id, NodeRole.FORWARD, config.host(), address.toString()),
                Optional.empty(),
                seeds))
        .accepted()
        .join();
    return address;
  }
}
