package dev.doorbuster.order.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A mail server for one connection, which gives the refusals that GreenMail cannot. It accepts all other commands. */
final class ScriptedServer implements AutoCloseable {
    final List<String> heard = new CopyOnWriteArrayList<>();

    private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final Map<String, String> replies;

    /** The keys are the beginnings of commands. An empty reply makes the server fall silent. */
    ScriptedServer(Map<String, String> replies) throws IOException {
        this.replies = replies;
        new Thread(this::serve, "scripted-smtp").start();
    }

    SmtpServer settings(String login) {
        return SmtpServer.parse("smtp://" + login + "127.0.0.1:" + listener.getLocalPort(), "orders@shop.example");
    }

    private void serve() {
        try (Socket client = listener.accept();
                BufferedReader lines = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))) {
            say(client, "220 Hello");
            boolean inText = false;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                heard.add(line);
                if (!inText || line.equals(".")) {
                    inText = line.equals("DATA");
                    say(client, inText ? "354 Go on" : replyTo(line));
                }
            }
        } catch (IOException closed) {
            // The client or the test has ended the conversation.
        }
    }

    private String replyTo(String command) {
        return replies.entrySet().stream()
                .filter(reply -> command.startsWith(reply.getKey()))
                .map(Map.Entry::getValue)
                .findAny()
                .orElse("250 OK");
    }

    private static void say(Socket client, String reply) throws IOException {
        if (!reply.isEmpty()) {
            client.getOutputStream().write((reply + "\r\n").getBytes(UTF_8));
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
