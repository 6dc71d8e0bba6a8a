# Settings of usi-csa-bridge for playing Narigoma on Floodgate. floodgate.md explains them.
usi:
  name: Narigoma
  path: ./usi
  options:
    Threads: { type: spin, value: 4 }
    USI_Hash: { type: spin, value: 2048 }
    USI_Ponder: { type: check, value: true }
    NetworkDelay: { type: spin, value: 120 }
    NetworkDelay2: { type: spin, value: 1120 }
    RoundUpToFullSecond: { type: check, value: true }
    MaxMovesToDraw: { type: spin, value: 512 }
    MateOnLastMove: { type: combo, value: Draw }
    EnteringKingRule: { type: combo, value: CSARule27 }
  enableEarlyPonder: false
server:
  protocolVersion: v121_floodgate
  host: wdoor.c.u-tokyo.ac.jp
  port: 4081
  id: YOUR_NAME
  password: floodgate-300-10F,YOUR_SECRET
  tcpKeepalive: { initialDelay: 10 }
repeat: 10
autoRelogin: true
restartPlayerEveryGame: false
saveRecordFile: true
enableComment: true
recordFileFormat: .kifu
