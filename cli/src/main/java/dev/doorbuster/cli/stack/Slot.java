package dev.doorbuster.cli.stack;

import java.net.URI;

/** A place in the stack, which keeps its ports while the processes in it come and go. */
record Slot(Role role, int replica, int port, int managementPort) {

    String id() {
        return replica == 1 ? role.label() : role.label() + "-" + replica;
    }

    URI url() {
        return URI.create("http://" + Ports.HOST + ":" + port);
    }
}
