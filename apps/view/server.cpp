#include "server.hpp"

#include <deque>
#include <map>
#include <thread>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <fmt/core.h>

#include "common/options/shared_commands.hpp"
#include "common/signals.hpp"
#include "guard.hpp"
#include "support/platform/platform.hpp"

namespace lifelab::view {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;
/// One type for all handlers, so that each of Beast's operations is compiled once.
using Handler = std::function<void(ErrorCode, std::size_t)>;

/// Generous, because a browser also sends the cookies that servers on localhost's other ports set.
constexpr std::uint32_t most_header_bytes = 1 << 15;
constexpr std::chrono::seconds patience{10};

class Connection;

struct Shared {
  interactive::Host& host;
  Guard guard;
  std::map<interactive::TabId, std::weak_ptr<Connection>> sockets{};
  interactive::TabId last_tab = 0;
};

std::string_view view_of(boost::beast::string_view text) { return {text.data(), text.size()}; }

/// One request and its response, or else a tab's WebSocket. Its handlers keep it alive.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Tcp::socket socket, Shared& shared)
      : shared_(shared), stream_(std::move(socket)), deadline_(stream_.get_executor(), patience) {}

  void start() {
    deadline_.async_wait([weak = weak_from_this()](ErrorCode cancelled) {
      if (const auto self = weak.lock(); self && !cancelled) self->hang_up();
    });
    parser_.header_limit(most_header_bytes);
    parser_.body_limit(0);
    http::async_read(stream_.next_layer(), buffer_, parser_, then(&Connection::on_request));
  }

  void send(std::string message) {
    unsent_.push_back(std::move(message));
    if (unsent_.size() == 1) write();
  }

 private:
  Handler then(void (Connection::*next)(ErrorCode)) {
    return [self = shared_from_this(), next](ErrorCode failure, std::size_t) {
      (*self.*next)(failure);
    };
  }

  void hang_up() {
    ErrorCode ignored;
    stream_.next_layer().close(ignored);
  }

  void on_request(ErrorCode failure) {
    if (failure == http::error::header_limit) return respond({431, "The request is too large.\n"});
    if (failure == http::error::body_limit) return respond({413, "A request has no body here.\n"});
    if (failure) return respond({400, "This is not HTTP.\n"});
    const auto& request = parser_.get();
    const bool has_origin = request.count(http::field::origin) != 0;
    const Response response = shared_.guard.respond(
        {.method = view_of(request.method_string()),
         .target = view_of(request.target()),
         .host = view_of(request[http::field::host]),
         .origin = has_origin ? std::optional{view_of(request[http::field::origin])} : std::nullopt,
         .is_upgrade = boost::beast::websocket::is_upgrade(request)});
    if (response.status != Response::opens_socket) return respond(response);
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.read_message_max(interactive::most_line_bytes + 1 + interactive::most_payload_bytes);
    stream_.async_accept(
        request, [self = shared_from_this()](ErrorCode refused) { self->on_open(refused); });
  }

  void respond(const Response& response) {
    response_ = fmt::format(
        "HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\n"
        "Content-Security-Policy: {}\r\nX-Content-Type-Options: nosniff\r\n"
        "Referrer-Policy: no-referrer\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n{}",
        response.status, view_of(http::obsolete_reason(http::int_to_status(response.status))),
        response.type, response.body.size(), shared_.guard.policy(), response.body);
    asio::async_write(stream_.next_layer(), asio::buffer(response_),
                      then(&Connection::on_responded));
  }

  /// Closing with bytes unread would reset the connection, and could lose the response.
  void on_responded(ErrorCode failure) {
    if (failure) return;
    stream_.next_layer().shutdown(Tcp::socket::shutdown_send, failure);
    stream_.next_layer().async_read_some(buffer_.prepare(4096), then(&Connection::on_responded));
  }

  void on_open(ErrorCode failure) {
    if (failure) return;
    deadline_.cancel();
    stream_.next_layer().set_option(Tcp::no_delay{true}, failure);
    tab_ = ++shared_.last_tab;
    shared_.sockets[tab_] = weak_from_this();
    read();
  }

  void read() {
    buffer_ = boost::beast::flat_buffer{};  // a file may have made it large
    stream_.async_read(buffer_, then(&Connection::on_message));
  }

  void on_message(ErrorCode failure) {
    if (failure) {
      shared_.sockets.erase(tab_);
      shared_.host.forget(tab_);
      return hang_up();
    }
    shared_.host.receive(tab_, {static_cast<const char*>(buffer_.data().data()), buffer_.size()});
    read();
  }

  void write() {
    stream_.async_write(asio::buffer(unsent_.front()), then(&Connection::on_written));
  }

  void on_written(ErrorCode failure) {
    if (failure) return;  // reading has failed too
    unsent_.pop_front();
    if (!unsent_.empty()) write();
  }

  Shared& shared_;
  boost::beast::websocket::stream<Tcp::socket, false> stream_;
  asio::steady_timer deadline_;  ///< does not apply to a WebSocket
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::empty_body> parser_;
  std::string response_;
  interactive::TabId tab_ = 0;
  std::deque<std::string> unsent_;
};

Tcp::acceptor listen_on(asio::io_context& context, unsigned port, bool may_take_another) {
  try {
    return {context,
            {asio::ip::address_v4::loopback(), static_cast<unsigned short>(port)},
            platform::should_reuse_address()};
  } catch (const boost::system::system_error& error) {
    if (may_take_another) return listen_on(context, 0, false);
    throw Error(fmt::format("cannot listen on port {}: {}; --port 0 picks a free one", port,
                            error.code().message()));
  }
}

struct Server {
  Server(interactive::Host& host, unsigned port, bool may_take_another)
      : acceptor(listen_on(context, port, may_take_another)),
        shared{host, Guard{acceptor.local_endpoint().port()}} {}

  void accept() {
    acceptor.async_accept([this](ErrorCode failure, Tcp::socket socket) {
      if (!failure) std::make_shared<Connection>(std::move(socket), shared)->start();
      // When file descriptors have run out, trying again at once would only spin.
      rest.expires_after(std::chrono::milliseconds{failure ? 100 : 0});
      rest.async_wait([this](ErrorCode /*cancelled*/) { accept(); });
    });
  }

  /// Frames are drawn on this thread, so that commands never wait for one.
  void deliver() {
    for (std::vector<interactive::Outgoing> batch;
         !(batch = shared.host.next_messages()).empty();) {
      asio::post(context, [this, messages = std::move(batch)]() mutable {
        for (auto& [tab, message] : messages) {
          const auto found = shared.sockets.find(tab);
          if (found != shared.sockets.end()) found->second.lock()->send(std::move(message));
        }
      });
    }
  }

  asio::io_context context;
  Tcp::acceptor acceptor;
  asio::steady_timer rest{context};
  Shared shared;
};

}  // namespace

void serve(interactive::Host& host, std::optional<unsigned> port,
           const std::function<void(const std::string& url)>& on_listening) {
  Server server{host, port.value_or(cli::usual_port), !port};
  on_listening(server.shared.guard.url());
  const std::jthread painter{[&](const std::stop_token& stop) {
    const std::stop_callback closer{stop, [&host] { host.close(); }};
    server.deliver();
  }};
  server.accept();
  while (!cli::was_interrupted()) server.context.run_for(std::chrono::milliseconds{100});
}

}  // namespace lifelab::view
