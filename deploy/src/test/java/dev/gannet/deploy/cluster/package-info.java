/** Tests of the control plane: nodes, warehouses, queues, roles and REST. */
package dev.gannet.deploy.cluster;
