### Every word that a player reads. A figure with decimals comes as text, already rounded.

# In the language itself.
language-name = English

## The heading of each page of the menus.

page-choose_track = TRACK
page-choose_car = CAR
page-garage = GARAGE
page-conditions = CONDITIONS
page-career = CAREER
page-today = TODAY
page-medals = MEDALS
page-primer = HOW TO DRIVE
page-championship = CHAMPIONSHIP
page-start_over = START OVER?
page-replays = REPLAYS
page-editor = TRACK EDITOR
page-online = ONLINE
page-host = HOST
page-join = JOIN
page-race_options = OPTIONS
page-lobby = LOBBY
page-chat = CHAT
page-boards = BOARD
page-todays_board = BOARD
page-paused = PAUSED
page-settings = SETTINGS
page-driving_settings = DRIVING
page-control_settings = CONTROLS
page-bindings = BINDINGS
page-wheel_settings = WHEEL
page-camera_settings = CAMERA
page-display_settings = DISPLAY
page-sound_settings = SOUND
page-access_settings = ACCESS

## Rows, by what they do. `row-PAGE-DOES` comes before `row-DOES`, and `-help` shows while it is chosen.

row-quick_race = Quick race
row-quick_race-help = Race against up to 19 rivals
row-time_trial = Time trial
row-time_trial-help = Lap after lap against a ghost, for a medal
row-championship = Championship
row-championship-help = Eight tracks in turn, for points
row-split_screen = Split screen
row-split_screen-help = Two to four players on one screen
row-online = Online
row-online-help = Up to 32 players on different machines, and leaderboards
row-replays = Replays
row-replays-help = Every race is recorded
row-editor = Track editor
row-editor-help = Draw a track of your own, with the mouse
row-new_track = New track
row-editor-continue = Edit this track
row-editor-continue-help = A shipped track is saved as a copy
row-settings = Settings
row-quit = Quit
row-track = Track
row-choose_track-track = Track
row-choose_track-track-help = Draw one of your own in the track editor
row-players = Players
row-players-help = Each pad seats a player, and two can share the keyboard
row-laps = Laps
row-rivals = Rivals
row-difficulty = Difficulty
row-championship-difficulty = Difficulty
row-championship-difficulty-help = For a new championship
row-fuel = Fuel
row-fuel-help = A tank will not last the race. Refuel in the pits
row-items = Items
row-items-help = Pickups give a boost, oil, a shield or fuel. No lap records are set
row-race_options = Race options
row-race_options-help = Qualifying, tyres, fuel, damage, weather, items and rally starts
row-qualify = Qualifying
row-qualify-help = One lap against the clock sets the grid
row-grid = Start from
row-wear = Tyre wear
row-wear-help = Soft, hard and wet tyres wear out, and are changed in the pits
row-damage = Damage
row-damage-help = Hits cost steering, power and downforce, until they are repaired in the pits
row-showers = Showers
row-showers-help = Rain begins or ends during the race. No lap records are set
row-rally = Rally
row-rally-help = Cars start one by one, against the clock, with pace notes
row-start_race = Start the race
row-paused-start_race = Skip to the race
row-paused-start_race-help = With no time, you start last
row-continue = Choose a car
row-choose_car-continue = Race
row-career = Career
row-career-help = From a kart and four lessons to the Grand Prix
row-today = Today's track
row-today-help = A new one every day, the same for everyone
row-cup = Cup
row-event = Event
row-career-continue = Drive
row-today-continue = Drive
row-today-continue-help = Three laps or one stage. Your best counts, however often you try
row-medals-continue = Time trial
row-month = Month
row-medals = All medals
row-ghost = Ghost
row-conditions = Hour, weather, direction
row-hour = Hour
row-weather = Weather
row-direction = Direction
row-knockout = Knockout
row-knockout-help = On a loop, the last car is put out every 15 seconds
row-drift = Drift event
row-drift-help = Every car is set up to slide, and the most points win
row-next = Next
row-to_career = Career
row-end_session = See the results
row-photo = Photo mode
row-chase = Race its ghost
row-copy_challenge = Copy a challenge
row-copy_challenge-help = A link. Whoever opens it races your quickest lap
row-rewind = Rewind
row-garage = Garage
row-scheme = Livery
row-scheme-help = Stars in the career open more
row-gearing = Gearing
row-gearing-help = Short pulls harder, and long goes faster
row-balance = Balance
row-balance-help = Safe runs wide. Sharp turns in, and lets the tail go
row-springs = Springs
row-springs-help = Soft rides bumps and jumps, and stiff answers at once
row-drift_set_up = Ready to drift
row-drift_set_up-help = Rear drive, more lock, and tyres that hold a slide
row-paint = Paint
row-markings = Markings
row-pattern = Pattern
row-rims = Rims
row-number = Number
row-replays-continue = Watch
row-back = Back
row-start_over-back = Keep this championship
row-lobby-back = Leave
row-car = Car
row-resume = Start
row-resume-help = Accelerate to start. Pause to see this again
row-paused-resume = Resume
row-next_round = Race the next round
row-new_championship = New championship
row-start_over-new_championship = End it, and begin another
row-start_over-new_championship-help = Its points are lost once you have chosen a car
row-replay = Replay
row-host = Host a race
row-host-help = Friends join this machine
row-join = Join a race
row-join-help = Ask the host for the address
row-name = Name
row-open_lobby = Open the lobby
row-password = Password
row-password-help = Without one, anyone who has the address can join
row-join-password = Password
row-join-password-help = Only if the host has set one
row-port = Port
row-port-help = For friends outside your network, forward this UDP port on your router
row-address = Address
row-address-help = Such as 192.168.1.20, with :PORT if the host changed it
row-address-web-help = The server's web address, such as 192.168.1.20:8080
row-server = Recent servers
row-nearby = On this network
row-nearby-help = Choose one to join it
row-connect = Join
row-boards = Leaderboards
row-todays_board = Leaderboard
row-board_server = Leaderboard server
row-board_server-help = Its web address. Your name and your time trial bests are then sent to it
row-lap = Driver
row-boards-continue = Race this ghost
row-todays_board-continue = Race this ghost
row-watch_lap = Watch this lap
row-lobby-garage = Livery
row-vote = Your vote
row-vote-help = The track with the most votes is raced next
row-voting = Vote for tracks
row-voting-help = Everyone votes among your track and the shipped ones. With no votes, they come in turn
row-chat = Chat and players
row-phrase = Say
row-phrase-help = Choose it to send it
row-message = Type a message
row-member = Player
row-remove_player = Remove this player
row-remove_player-help = They cannot come back for ten minutes
row-ready = Ready
row-restart = Restart
row-results-restart = Race again
row-to_lobby = Lobby
row-results-to_lobby = Next race
row-keep_track = Keep this track
row-keep_track-help = Adds it to your own tracks
row-main_menu = Main menu
row-standings = Standings
row-compare_laps = Compare laps
row-watch_replay = Watch the replay
row-language = Language
row-language-help = All but English were written by a language model, and have not been reviewed
row-access_settings = Access
row-access_settings-help = Large text, less motion, and help with the driving
row-large_text = Large text
row-reduced_motion = Less motion
row-reduced_motion-help = No sparks, flicker or falling rain, a steady view, and menus that stand still
row-steering_help = Steering help
row-steering_help-help = It turns you back at the road's edges, or follows the road for you
row-pedal_help = Pedal help
row-pedal_help-help = It brakes for bends, or accelerates too. Leaderboards list a helped lap as a bot's
row-helped_player = Help is for
row-helped_player-help = In split screen
row-driving_settings = Driving
row-control_settings = Controls
row-camera_settings = Camera
row-display_settings = Display
row-sound_settings = Sound
row-racing_line = Racing line
row-racing_line-help = Blue arrows where to accelerate, and orange bars where to brake
row-gears = Gears
row-gears-help = From the next start
row-abs = Anti-lock brakes
row-abs-help = From the next start
row-traction = Traction control
row-traction-help = Stops wheelspin. From the next start
row-stability = Stability control
row-stability-help = Catches a slide. From the next start. To drift, see the garage
row-speed_steering = Less lock at speed
row-speed_steering-help = From the next start
row-ramped_steering = Gentle key steering
row-ramped_steering-help = A tap is a small correction. From the next start
row-bindings = Keys and buttons
row-dead_zone = Dead zone
row-dead_zone-help = Of a stick. A wheel needs none
row-sensitivity = Sensitivity
row-sensitivity-help = Less makes the middle of a stick finer; 100% is even
row-wheel_settings = Wheel and pedals
row-set_up_wheel = Set up a wheel
row-set_up_wheel-help = Finds the wheel, its range, the pedals and the paddles
row-force_feedback = Force
row-force_feedback-help = The most that the wheel pulls. Start low on a direct-drive wheel
row-reverse_force = Reverse force
row-reverse_force-help = Turn this on if the wheel pulls into corners
row-dashboard = Telemetry to
row-dashboard-help = The address of a dashboard or a motion rig, such as 127.0.0.1:20777
row-wheel_range = Wheel range
row-wheel_range-help = How much of a wheel's turn gives full lock
row-rumble = Rumble
row-steer_left = Steer left
row-steer_right = Steer right
row-throttle = Accelerate
row-brake = Brake, reverse
row-handbrake = Handbrake
row-shift_up = Gear up
row-shift_down = Gear down
row-use_item = Use item
row-next_tyres = Choose tyres
row-reset = Back to the road
row-look_back = Look back
row-next_camera = Camera
row-quick_restart = Restart a time trial
row-next_song = Next song
row-pause = Pause
row-usual_bindings = Restore the defaults
row-camera = Camera
row-distance = Distance
row-lag = Lag
row-lag-help = How many frames after the car the view swings round
row-field = Field of view
row-widening = Widens with speed
row-full_screen = Full screen
row-full_screen-help = F11 does the same
row-quality = Quality
row-quality-help = From the next track that is loaded
row-frame_cap = Frame cap
row-units = Speed
row-hud_size = HUD size
row-volume = Volume
row-effects = Effects
row-music = Music
row-songs = Songs from
row-songs-help = The folder named music among the game's files, or your own Music folder

## The `words` of a player's menus.json replace these, so each keeps its name and takes no variable.

word-on = On
word-off = Off
word-automatic = Automatic
word-first = First
word-last = Last
word-pole = Pole
word-manual = Manual
word-easy = Easy
word-medium = Medium
word-hard = Hard
word-expert = Expert
word-low = Low
word-high = High
word-ultra = Ultra
word-chase = Chase
word-far = Far
word-trail = Trail
word-cockpit = Cockpit
word-bonnet = Bonnet
word-cars_own = Car's own
word-custom = Custom
word-short = Short
word-standard = Standard
word-long = Long
word-safe = Safe
word-sharp = Sharp
word-soft = Soft
word-stiff = Stiff
word-drift = Drift
word-tracks_own = Track's own
word-dawn = Dawn
word-morning = Morning
word-noon = Noon
word-evening = Evening
word-sunset = Sunset
word-night = Night
word-clear = Clear
word-overcast = Overcast
word-fog = Fog
word-rain = Rain
word-snow = Snow
word-forwards = Forwards
word-reversed = Reversed
word-next_medal = Next medal
word-stripes = Stripes
word-roof = Roof
word-band = Band
word-ends = Ends
word-slashes = Slashes
word-wedge = Wedge
word-chequers = Chequers
word-plain = Plain
word-red = Red
word-orange = Orange
word-yellow = Yellow
word-lime = Lime
word-green = Green
word-teal = Teal
word-sky = Sky
word-blue = Blue
word-navy = Navy
word-violet = Violet
word-pink = Pink
word-maroon = Maroon
word-white = White
word-black = Black
word-game_folder = Game's folder
word-music_folder = Music folder
word-at_edges = At the edges
word-full = Full
word-brakes = Brakes
word-both_pedals = Both pedals
word-everyone = Everyone
word-loading = LOADING
word-player = PLAYER
word-next_player = Next player
word-keys = Keys
word-pad = Pad or wheel
word-length = Length
word-best_lap = Best lap
word-gold = Gold
word-silver = Silver
word-bronze = Bronze
word-power = Power
word-mass = Weight
word-sprint = 0–100 km/h
word-top_speed = Top speed
word-grip = Grip
word-driver = Driver
word-car = Car
word-cars = Cars
word-laps = Laps
word-time = Time
word-points = Points
word-round = Round
word-champion = Champion
word-no_championship = No championship has begun
word-no_replays = There are no replays yet
word-racing = racing
word-won = YOU WIN
word-placed = POSITION
word-finished = FINISHED
word-record = New record
word-retired = retired
word-ready = ready
word-none = none
word-join_at = Friends join at
word-connecting = Connecting…
word-downloading = Fetching the track and the cars
word-waiting_for = Players yet to be ready:
word-starting_in = The race starts in
word-race_is_on = A race is on
word-watching = You join the next race.      ← →  watch another car
word-waiting_to_load = Waiting for the others
word-catching_up = Catching up with the race
word-reconnecting = The connection is lost. Trying again:
word-race_goes_on = An online race does not stop
word-host_leaves = You are the host, so this ends the game for all. Choose it again to leave
word-editing = Paused. Each save of the track shows here. Accelerate to drive on
word-keys_prompt = ↑ ↓  move      ← →  change      Enter  choose      Esc  back
word-pad_prompt = D-pad  move and change      A  choose      B  back
word-press_key = Press a key. Esc keeps the old one, and the same key clears it
word-taken_from = is no longer for
word-press_pad = Press a button, or move a stick, wheel or pedal all the way
word-keys_name = Type, and press Enter
word-pad_name = ↑ ↓  letter      →  add      ←  remove      A  done
word-keys_replay = Space pause    ← → scrub    ↑ ↓ speed    Q E car    C camera    H hide    P photo    Esc back
word-pad_replay = A pause    ← → scrub    ↑ ↓ speed    LB RB car    Y camera    X hide    Select photo    B back
word-keys_photo = Enter take    Arrows turn    Q E distance    C lens    F frame    H hide    Esc back
word-pad_photo = A take    Stick turn    LB RB distance    Y lens    Select frame    X hide    B back

## The menus' other text.

menu-player = { word-player } { $number }
menu-round = { word-round } { $round }/{ $rounds }: { $track }
menu-champion = { word-champion }: { $name }
menu-binding-taken = { $control } { word-taken_from } “{ $action }”
menu-no-replay = There is no replay, since the track changed during the race
results-placed = { word-placed } { $place }
menu-medal-times = lap 1  { $start }    then  { $flying }
results-out-at = out at { $seconds } s
results-passed = PASSED
results-try-again = TRY AGAIN
results-no-medal = No medal yet
results-lap = Lap { $lap }
results-rewound-lap = Lap { $lap }, rewound
results-pole = POLE
results-qualified = GRID { $place }
results-penalty = +{ $seconds } s
results-laps-down = { $laps ->
    [one] +1 lap
   *[other] +{ $laps } laps
}
lobby-laps = { word-laps }  { $laps }
lobby-join-at = { word-join_at } { $addresses }
lobby-downloading = { word-downloading }  { $percent }%
lobby-waiting = { word-waiting_for }  { $count }
lobby-starting = { word-starting_in }  { $seconds } s
lobby-points = { $points } pts
# The `$level` of the next two.
lobby-easy = easy
lobby-medium = medium
lobby-hard = hard
lobby-expert = expert
lobby-rivals = { $count ->
    [0] No rivals
    [one] 1 { $level } rival
   *[other] { $count } { $level } rivals
}
lobby-rivals-fill = Up to { $cars } cars, with { $level } rivals
lobby-grid = Players start from place { $place }
lobby-votes = { $won } of { $all } votes
lobby-nearby = On this network
lobby-none-nearby = No game is open here. One shows up as soon as somebody hosts it
lobby-players = { $count ->
    [one] 1 player
   *[other] { $count } players
}
lobby-players-locked = { lobby-players }, password
phrase-hello = Hello!
phrase-good-luck = Good luck!
phrase-good-race = Good race!
phrase-sorry = Sorry!
phrase-no-problem = No problem
phrase-thanks = Thanks!
phrase-nice-pass = Nice pass!
phrase-wait = Wait for me
phrase-again = One more?
phrase-goodbye = Goodbye!
online-reconnecting = { word-reconnecting }  { $seconds }
dashboard-bad-address = `{ $text }` is not an address for telemetry, such as 127.0.0.1 or 127.0.0.1:20777
notice-not-used = Not used: { $why }
notice-bad-replay = The replay cannot be shown: { $why }
notice-installed-track = { $title } is now among your tracks
notice-installed-car = { $title } is now among your cars
notice-installed-already = You already have { $title }
notice-not-installed = Not installed: { $why }
link-copied = The link is copied. Send it to somebody
link-not-copied = There is no clipboard, so the link is in the log
link-to-beat = Beat { $driver }: { $time }
link-proved = Proved on this machine
link-not-proved = Not proved
link-disproved = Its controls give another race
link-autopilot = Autopilot
link-busy = Leave the lobby or the editor first
link-unknown = That is not a Chicane link
link-cut = The link is cut short or damaged. Ask for it again
link-newer = The link is from a newer version of Chicane
link-lacking = The link needs { $name }, which this game does not have
link-unproved = The link's controls do not give the lap that it claims
link-no-lap = A challenge needs a whole lap, driven alone and with no rewind
link-too-long = The link is over the limit of { $limit } characters
link-unpacks-too-large = The link unpacks to more than the limit of { $limit } MB
link-drive-too-long = The lap ends past the limit of { $minutes } minutes from the grid
link-track-too-large = The track is too large for a link. Send its replay
saves-imported = The saves are imported. Files: { $count }
saves-not-saves = { $file } is not a Chicane export
saves-newer = { $file } is from a newer version of Chicane
saves-broken = Nothing is imported, because of { $file }: { $why }
key-touch-throttle = Go
key-touch-brake = Brake
key-touch-handbrake = Slide
key-touch-shift_up = Gear +
key-touch-shift_down = Gear −
key-touch-use_item = Item
key-touch-next_tyres = Tyres
key-touch-reset = Reset
key-touch-rewind = Rewind
key-touch-next_camera = View
key-touch-quick_restart = Restart
key-touch-pause = Pause
notice-too-few-devices = Two players can share the keyboard. The others need a pad each

## Setting up a wheel.

wheel-steering = Steering
wheel-steering-ask = Turn the wheel to the right, as far as full lock should be, and bring it back to the middle.
wheel-throttle-ask = Press the accelerator all the way, and let it go.
wheel-brake-ask = Press the brake all the way, and let it go.
wheel-shift-up-ask = Pull the paddle that changes up.
wheel-shift-down-ask = Pull the paddle that changes down.
wheel-step = Step { $step } of { $steps }
wheel-prompt = Enter  skip this step      Esc  cancel
wheel-bound = Your wheel
wheel-done = The wheel is ready

## Drivers with no name of their own.

default-name = Player
numbered-name = Player { $number }
autopilot-name =
    { $number ->
        [1] Autopilot
       *[other] Autopilot { $number }
    }

## Units.

unit-kmh = km/h
unit-mph = mph
unit-metres = { $value } m
unit-km = { $value } km
unit-kg = { $value } kg
unit-kw = { $value } kW
unit-g = { $value } g
unit-seconds = { $value } s
unit-ms = { $value } ms
unit-fps = { $value } fps
unit-percent = { $value }%

## The career, its lessons, and the calendar of the tracks of the day.

career-locked = { $stars ->
    [one] One more star opens it
   *[other] { $stars } more stars open it
}
career-stars = Your stars
career-won = You have won this cup
career-rival = Your rival: { $name }
career-reward = Livery: { $livery }
career-lesson = Lesson
career-time-trial = Time trial
career-rally = Rally
career-knockout = Knockout
career-race = Race
career-laps = { $laps ->
    [one] 1 lap
   *[other] { $laps } laps
}
career-cup-won = You have won: { $cup }
career-cup-opened = Now open: { $cup }
career-livery-opened = New in the garage: the { $livery } livery
career-no-liveries = Win stars in the career to open liveries
career-broken-cup = A cup of yours is left out. { $why }
lesson-box-ahead = Stop in the blue box: { $metres } m
lesson-stop-here = Stop here
lesson-stopped = Stopped in the box
lesson-overshot = Too far. Brake sooner
lesson-no-stop = No pit stop was made
calendar-weekdays = Mon Tue Wed Thu Fri Sat Sun
calendar-month = { $month ->
    [1] January
    [2] February
    [3] March
    [4] April
    [5] May
    [6] June
    [7] July
    [8] August
    [9] September
    [10] October
    [11] November
   *[12] December
} { $year }
notice-photo = Saved in your photos as { $file }
notice-ghost-elsewhere = That replay was raced on another track, or in other conditions: { $track }
notice-ghost-no-lap = That replay has no whole lap to chase

## The HUD. `$reset` is the key or button that puts the car back on the road.

hud-go = GO
hud-revs = ×1000
hud-lap = LAP
hud-stage = STAGE
hud-last = LAST
hud-best = BEST
hud-finish = FINISH
hud-knocked-out = KNOCKED OUT
hud-out = OUT
hud-out-in = { $name } is out in { $seconds }
hud-you-are-last = You are last! Out in { $seconds }
hud-points = POINTS
hud-rewinding = ◀◀  Rewinding. This lap will set no record
hud-gap = GAP
hud-sector = S{ $number }
hud-best-lap = Best lap
hud-final-lap = Final lap
hud-best-and-final-lap = Best lap. One to go
hud-wrong-way = WRONG WAY
hud-turn-round = Turn round, or press { $reset }
hud-joker = JOKER LAP
hud-joker-left = Take the fork on the left, or the lap will not count
hud-joker-right = Take the fork on the right, or the lap will not count
hud-missed = CHECKPOINT MISSED
hud-go-back = Go back, or press { $reset }
hud-stranded = Press { $reset } to get back on the road
hud-no-item = NO ITEM
hud-item-boost = BOOST
hud-item-oil = OIL
hud-item-shield = SHIELD
hud-item-fuel = FUEL
hud-out-of-fuel = Out of fuel
hud-refuelling = Refuelling
# A call to the pits: `$why` is one of the next five or `hud-out-of-fuel`, and `$how` one of the seven after.
hud-pit-call = { $why }: { $how }
hud-refuel = Refuel now
hud-tyres-worn = Tyres are worn
hud-needs-wets = Time for wet tyres
hud-needs-slicks = Time for slicks
hud-needs-repairs = The car needs repairs
hud-lane-left = take the pit lane on the left
hud-lane-right = take the pit lane on the right
hud-stop-left = stop in the blue zone, on the left
hud-stop-right = stop in the blue zone, on the right
hud-roll-left = keep left through the blue zone, under 60 km/h
hud-roll-right = keep right through the blue zone, under 60 km/h
hud-limp = limp to the pits
hud-limiter = Pit limiter
hud-stop-at-boxes = Pit limiter: stop by the garages
hud-in-service = The crew is at work: { $seconds } s
hud-choose-tyres = { $tyres } tyres: { $button } changes them
hud-rain-soon = Rain in about { $seconds } s
hud-soft = SOFT
hud-hard = HARD
hud-wet = WET
hud-next-tyres = next: { $tyres }
hud-qualifying = QUALIFYING
hud-penalty = +{ $seconds } s
hud-for-cutting = Time gained off the road
hud-for-wall = Time gained on the wall
hud-for-speeding = Too fast into the pit lane
hud-split = SPLIT { $number }
hud-note-long = LONG
hud-note-tightens = TIGHTENS
hud-note-crest = CREST
hud-note-jump = JUMP
# The ends of the fuel gauge, and the gears that have no number.
hud-empty = E
hud-full = F
hud-reverse = R
hud-neutral = N
hud-frame-times = { $rate } fps  { $time } ms  scale { $scale }

## A saved file that could not be loaded again.

reload-failed = { $file } was not loaded. This is the last good save.
reload-fault = Line { $line }, column { $column }: { $message }
reload-more = `chicane check` lists all { $count } errors.

## Keys, by their names in settings.json. Any other shows as its name.

key-ArrowUp = ↑
key-ArrowDown = ↓
key-ArrowLeft = ←
key-ArrowRight = →
key-Escape = Esc
key-Space = Space
key-Enter = Enter
key-Backspace = Backspace
key-Delete = Del
key-Comma = ,
key-Period = { "." }
key-Slash = /
key-Semicolon = ;
key-BracketLeft = [
key-BracketRight = ]
key-ShiftLeft = L Shift
key-ShiftRight = R Shift
key-ControlLeft = L Ctrl
key-ControlRight = R Ctrl

## Pads and wheels.

pad-south = A
pad-east = B
pad-west = X
pad-north = Y
pad-left-bumper = LB
pad-right-bumper = RB
pad-left-trigger = LT
pad-right-trigger = RT
pad-select = Select
pad-start = Start
pad-up = D-pad ↑
pad-down = D-pad ↓
pad-left = D-pad ←
pad-right = D-pad →
pad-left-stick = L3
pad-left-stick-up = L stick ↑
pad-left-stick-down = L stick ↓
pad-left-stick-left = L stick ←
pad-left-stick-right = L stick →
pad-right-stick = R3
pad-right-stick-up = R stick ↑
pad-right-stick-down = R stick ↓
pad-right-stick-left = R stick ←
pad-right-stick-right = R stick →
pad-other-button = Button { $code }
pad-other-axis = Axis { $code }

## The player's files. Those in small letters are the `$why` of the others.

store-left-alone = { $file } is left alone, since { $why }
store-not-used = { $file } is not used, since { $why } ({ $error })
store-set-aside = { $file } is set aside as { $place }, since { $why }
store-not-saved = { $file } was not saved: { $error }
store-ghost-outdated = There is no ghost, since the track or the car has been edited. The old one is kept
store-unreadable = it cannot be read: { $error }
store-damaged = it is damaged at line { $line }: { $message }
store-newer = it is from a newer version of Chicane
store-wrong-format = its `format` is not { $format }

## Online. `$title` is a track's or a car's.

net-bad-bind = `{ $text }` is not a port, nor an address such as 0.0.0.0:{ $port }
net-cannot-listen = Cannot listen on { $address }: { $why }
net-car-count = a server offers 1 to { $most } cars, and not { $count }
net-too-large = { $title } and its files take over the { $most } MiB that can be sent
net-all-too-large = { $title } and the cars take over { $most } MiB
net-no-address = No address was given
net-bad-port = The port in `{ $address }` is not a number up to 65535
net-unknown-host = There is no machine called `{ $address }`
net-unreachable = { $address } cannot be reached: { $why }
net-no-answer = No server answers at { $address }. Is it running, and is its UDP port open?
net-version = { $version } (protocol { $protocol })
net-other-version = The server runs Chicane { $theirs }, and this is { $ours }. Both need the same version
net-needs-password = The server needs a password
net-wrong-password = The password is wrong
net-no-token = No connect token could be made
net-full = The server is full
net-not-let-in = The server did not let this player in
net-damaged = The server's { $title } is damaged
net-arrived-damaged = The server's { $title } arrived damaged
net-does-not-load = The server's { $title } does not load: { $why }
net-not-arrived = { $title } has not arrived
net-bad-protocol = The server sent something that is not Chicane's protocol
net-bad-batch = The server's word on the race is damaged
net-desync = At { $seconds } s the race here parted from the server's. Is it another build of Chicane?
net-lost = The connection is lost
net-stopped-answering = The server has stopped answering
net-restarted = The server has been restarted
net-ended = The server ended the connection
net-closed = The server has closed
net-bad-url = `{ $address }` is not an address, nor a URL such as wss://example.org
net-removed = You were removed from the game. You can join again in ten minutes
net-slept = This machine was asleep for { $seconds } s, and has joined again
net-slept-through = This machine was asleep for { $seconds } s, and the race has ended without it
net-slept-and-lost = This machine was asleep for { $seconds } s, and could not join the game again
net-dedicated = Dedicated server
chat-empty = Nobody has said anything yet
chat-vote-to-remove = Vote to remove this player
chat-voted-out = You have voted to remove { $name }. It takes most of those here
chat-removed = { $name } was removed
chat-leader = { $name } leads with { $points } points

## Leaderboards.

board-bad-url = `{ $address }` is not a server's address, such as https://example.org or 192.168.1.20:8080
board-not-a-server = { $address } does not answer as a Chicane server does
board-bad-status = { $address } answered with status { $status }
board-too-large = The replay is over the { $most } MiB that a server takes
board-empty = No laps yet
board-bot = bot
board-unsigned = unsigned
board-abs = ABS
board-traction = TC
board-stability = ESC
board-speed-steering = Lock
board-ramped-steering = Gentle
board-automatic = Auto
board-none = The server has no board for this track and car
board-choose-server = Choose a leaderboard server under Online, to see its boards and send it your best laps
board-rows = { $rows ->
    [one] 1 driver
   *[other] { $rows } drivers
}
board-fetching = Fetching the lap…
board-placed = { $track }: your lap is number { $place } on the board
board-sent = { $track }: your lap is on the board
board-sent-many = { $count } of your laps are now on the boards
board-refused = { $track }: { $why }
board-queued = The leaderboard server is away. Your laps will be sent when it is back
board-needs-name = Choose a name of your own under Online, and your laps will be sent
board-too-long = only a lap from a time trial's first { $minutes } minutes can be sent
board-bad-key = { $file } is damaged. Restore it, or remove it to make a new key
refusal-unreadable = The replay cannot be taken: { $why }
refusal-unproved = The lap is not proved: { $why }
refusal-other-edition = The lap was driven on another edition of the track, and on this server's { $why }
refusal-not-solo = Only a lap that was driven alone counts, since another car can tow or push
refusal-rules = A lap does not count with items, showers, drift rules or a lost connection
refusal-no-lap = The replay has no whole lap that was driven without rewinding
refusal-bad-name = { $name } will not do as a name: it takes up to { $most } printable characters, with a letter or a digit
refusal-track = There is no board for the track { $title }: it is not one of this server's, or has been changed
refusal-car = There is no board for the car { $title }: it is not one of this server's, or has been changed
refusal-name-taken = The name { $name } belongs to another key. Choose another name
refusal-banned = This key is banned
refusal-removed = This lap has been removed
refusal-copy = This is a copy of a lap by { $name }
refusal-unsigned = This server takes only signed laps. Send it from the game, or with `chicane submit`
refusal-bad-signature = The signature is not this key's for this replay
refusal-too-often = Too many requests. Try again in { $seconds } s
refusal-too-slow = The replay took too long to arrive
refusal-busy = The server is busy. Try again shortly
refusal-fault = The server has failed. Its log says why
refusal-bad-query = `offset` and `limit` take whole numbers from 0
refusal-no-route = There is nothing at this address
refusal-no-track = There is no track called { $name }
refusal-no-car = There is no car called { $name }
refusal-no-replay = There is no lap { $lap }
web-boards = Leaderboards
web-about = The server has run every lap again from its controls. That proves the time, and not that a person drove.
web-replay = Replay
web-quicker = ← Quicker
web-slower = Slower →
web-days-track = Track of the day, { $day } · { $length }
web-how = Watch a replay with “chicane replay FILE”, or race it with “chicane race --ghost FILE”. Assists: ABS, traction control (TC), stability control (ESC), less lock at speed (Lock), gentle key steering (Gentle) and automatic gears (Auto).

## The web page round the game. Each is one line, with no choices.

site-loading = Loading…
site-building = Building the track…
site-open = Open a file
site-export = Export saves
site-full-screen = Full screen
site-close = Close
site-done = Done
site-back = Back
site-pause = Pause
site-slower = Slower
site-faster = Faster
site-car = Car
site-view = View
site-photo = Photo
site-take = Take
site-near = Near
site-far = Far
site-lens = Lens
site-frame = Frame
site-cancel = Cancel
site-delete = Delete
site-start-again = Start again
site-stopped = The game has stopped: { $what }. What was saved is safe.
site-part-missing = a part of it could not be loaded
site-not-loaded = it could not be loaded ({ $what })
site-too-old = This browser is too old for Chicane: it lacks { $what }. Chrome 109, Firefox 114 and Safari 16.4 have all that it needs.
site-unread = That cannot be read: { $what }
site-too-large = That is over the limit of { $what } MB.
site-copy-by-hand = This browser did not let the game copy the link. Copy it from here:
site-other-tab = Chicane is open in another tab.
site-play-here = Play here instead
site-saving-other = Saving the other tab's game…
site-other-unsaved = The other tab has saves that this browser could not keep. Export them there first.
site-other-silent = The other tab does not answer. Close it first.
site-moved = The game has moved to another tab.
site-no-storage = This browser does not let the game keep anything, so your saves will go with this tab.
site-storage-full = This browser's storage is full, so your latest saves will go with this tab.
site-storage-failed = This browser's storage has failed, so your latest saves will go with this tab.

## A track's plan.

plan-start = Start
plan-finish = Finish
plan-sector = Sector { $number }
plan-jump = Jump
plan-tunnel = Tunnel
plan-bridge = Bridge
plan-loop = Loop
plan-corkscrew = Corkscrew
plan-wall-ride = Wall ride
plan-shortcut = Shortcut
plan-joker = Joker lap
plan-pit-lane = Pit lane
plan-north = N
plan-circuit = circuit
plan-stage = stage
plan-facts =
    { $length } km { $kind }  ·  { $corners ->
        [one] 1 corner
       *[other] { $corners } corners
    }

## The editor. A letter in brackets is the key that it takes.

editor-title = { $file } - Chicane editor
editor-new-track = New track
editor-menu = ‹ Menu
editor-save = Save
editor-undo = Undo
editor-redo = Redo
editor-plan = Plan (Tab)
editor-3d = 3D (Tab)
editor-fit = Fit (F)
editor-drive = Test drive (Space)
editor-pack = Pack
editor-packed = Packed into { $file }. Dropping that on the game's window installs the track.
editor-not-packed = Not packed: { $why }
editor-cannot-pack = The track cannot be packed until it has a road and no errors.
editor-model-ready = Click the plan to place { $file }.
editor-song-added = { $file } is among the track's songs.
editor-not-taken = { $file } is not taken: { $why }
editor-copy-it = copy it, with the files that it names, into { $folder }
editor-file-exists = the track's folder has another file of that name
editor-unknown-file = { $file } is not a picture, a model or a song.
editor-wants-colour = Write a colour as six hex digits, such as #e8412c.
editor-deselect = Track (Esc)
editor-tool-select = Select
editor-tool-road = Road
editor-tool-picture = Picture
editor-tool-tunnel = Tunnel
editor-tool-bridge = Bridge
editor-tool-stretch = Stretch
editor-tool-jump = Jump
editor-tool-loop = Loop
editor-tool-corkscrew = Corkscrew
editor-tool-wall-ride = Wall ride
editor-tool-shortcut = Shortcut
editor-tool-joker = Joker lap
editor-tool-pit-lane = Pit lane
editor-tool-start = Start line
editor-tool-finish = Finish line
editor-tool-sector = Sector
editor-tool-pit-zone = Pit zone
editor-tool-pickups = Pickups
editor-tool-boost-pad = Boost pad
editor-tool-prop = Prop
editor-tool-row = Row
editor-tool-lamp = Lamp
editor-tool-mound = Mound
editor-hint-select = Drag: select all in a box  ·  Shift: add to the selection  ·  Ctrl+C, Ctrl+V: copy, and paste at the pointer
editor-hint-points = Click: add a point  ·  Drag: move  ·  Shift+drag: select  ·  Ctrl: snap  ·  Right click: delete  ·  Right drag: pan  ·  Wheel: zoom
editor-hint-picture = A map or a sketch to trace over  ·  Drag: move it  ·  Drag a corner: size it  ·  Delete: take it away
editor-hint-run = Drag along the road, from one end to the other  ·  Drag its label: slide it  ·  Drag a square: move that end
editor-hint-stretch = Drag along the road, and then give that part its own surface, width, banking or barriers
editor-hint-place = Click the road  ·  Drag its label: slide it along  ·  Right click: delete
editor-hint-straight = Click the middle of a straight of about 280 m  ·  Shift+Space: drive at it
editor-hint-bend = Click a bend, or drag round it  ·  Shift+Space: drive at it
editor-hint-branch = Draw it: drag from the road, across the land and back to the road  ·  Click it: add a point
editor-hint-beside = Drag along the side of the road that it is to be on  ·  Drag a square: move that end
editor-hint-own = Click the road. The first of your own replaces those that the game would choose
editor-hint-props = Click: add a prop  ·  Drag: move  ·  Right click: delete  ·  Models in the track's folder head the list
editor-hint-lamp = Click: add a lamp  ·  Drag along the side of the road: add a row of them
editor-hint-mound = Drag from the middle of a hill to its foot  ·  A height below 0 digs a hollow or a lake
editor-hint-3d = Drag a point: raise or lower  ·  Drag: look round  ·  Wheel: zoom  ·  Left, Right: along the road
editor-hint-profile = The road's height  ·  Drag a point: raise or lower  ·  Right click: take its own height away
editor-hint-typing = Type a value  ·  Enter: keep it  ·  Tab: keep it and go on  ·  Esc: cancel
editor-hint-reset = Back to the usual value
editor-hint-straighten = Puts these points in one line, which makes the road between them a straight
editor-hint-give-points = It follows the road. With points of its own, it can be dragged into any shape
editor-hint-empty = Click to lay the road's points, in racing order. Three make a circuit.
editor-hint-take-road = Take the Road tool to lay the road's points.
editor-hint-no-picture = Type a picture's path under File, or drop one on the window.
editor-straighten = Straighten
editor-give-points = Give it points
editor-circuit = circuit
editor-stage = stage
editor-yes = yes
editor-no = no
editor-mixed = mixed
editor-whole-track = The whole track
editor-point = Point { $number }
editor-branch-point = { $branch }, point { $number }
editor-selected = { $count } selected
editor-copied = Copied { $count }. Ctrl+V pastes at the pointer.
editor-pasted = Pasted { $count }.
editor-nothing-selected = Select something to copy first.
editor-nothing-copied = Nothing has been copied.
editor-needs-road = Lay a road first, with the Road tool.
editor-needs-stage = Only a stage has a finish line of its own. Change the track's shape first.
editor-wants-number = { $field } must be a number from { $least } to { $most }.
editor-wants-time = Write a time of day as 18:30 or 18.5.
editor-wants-name = { $field } cannot be "{ $text }". Pick one from the list.
editor-wants-place = "{ $text }" is no place on the road. Give metres from the first point, or a point's name such as hairpin+40.
editor-wants-value = { $field } needs a value.
editor-name-taken = Another point is named "{ $text }".
editor-no-picture = The picture cannot be shown: { $why }
editor-no-folder = There is no data folder to put the track in.
editor-no-recovery = Unsaved work cannot be kept against a crash, so save often: { $why }
editor-ask-restore = The editor was cut off with unsaved changes to { $file }. If you restore them, Undo takes them back.
editor-restore = Restore (R)
editor-building = Building…
editor-no-road = No road to show yet
editor-faults =
    { $count ->
        [0] No faults
        [one] 1 fault
       *[other] { $count } faults
    }
editor-fault = Line { $line }: { $message }
editor-saved = Saved { $file }
editor-not-saved = Not saved: { $why } ({ $file })
editor-loaded = Loaded another program's changes to { $file }
editor-not-loaded = Changed outside, and not loaded: { $why }
editor-ask-save = Save your changes to { $file } before closing?
editor-save-and-quit = Save (S)
editor-discard = Discard (D)
editor-cancel = Cancel (Esc)
editor-ask-load = Another program changed { $file }, and you have unsaved edits here. If you load it, Undo brings yours back.
editor-load-theirs = Load it (L)
editor-keep-mine = Keep mine (Esc)
editor-ask-replace = { $file } has changes from another program, which saving would replace.
editor-replace = Replace them (R)
editor-cannot-drive = The track cannot be driven until it has a road and no errors.
editor-driving-title = Test drive - Chicane editor
editor-driving = Drive as in a race.      Esc: back to the editor
editor-best-lap = Best lap: { $time }
editor-drove = Drove { $metres } m

## The editor's labels, by the key in the track's file.

field-name = Name
field-description = Description
field-author = Author
field-credits = Credits
field-laps = Laps
field-medals = Medals
field-gold = Gold
field-silver = Silver
field-bronze = Bronze
field-theme = Theme
field-own_theme = Changes to the theme
field-time = Hour
field-time_rate = Pace of day
field-weather = Weather
field-music = Music
field-landscape = Landscape
field-seed = Seed
field-hills = Hills
field-scenery = Scenery
field-water = Water level
field-road = Surface and barriers
field-loop = Shape
field-start = Start line
field-finish = Finish line
field-x = East
field-y = Height
field-z = South
field-width = Width
field-bank = Bank
field-surface = Surface
field-structure = Structure
field-barrier = Barrier
field-kerbs = Kerbs
field-runoff = Run-off
field-verge = Verge
field-left = Left side
field-right = Right side
field-from = From
field-to = To
field-at = At
field-height = Height
field-length = Length
field-ramp = Ramp
field-gap = Gap
field-kind = Kind
field-side = Side
field-offset = Offset
field-every = Every
field-model = Model
field-turn = Turn
field-scale = Size
field-knockable = Knockable
field-depth = Depth
field-collider = Collider
field-animation = Animation
field-anchor = Anchor
field-lift = Lift
field-range = Range
field-radius = Radius
field-file = File
field-opacity = Opacity

## The model viewer.

viewer-car-keys = Drag to turn   Scroll to zoom   Home whole car   Esc quit
viewer-keys = W wireframe   N normals   G tangents   T tags   J joints   I counts   A animation   Space pause   C camera   Esc quit
viewer-in-view = { $count } triangles in view
viewer-playing = { $name }: { $at } of { $length } s
model-triangles =
    { $count ->
        [one] 1 triangle
       *[other] { $count } triangles
    }
model-vertices =
    { $count ->
        [one] 1 vertex
       *[other] { $count } vertices
    }
model-materials =
    { $count ->
        [one] 1 material
       *[other] { $count } materials
    }
model-textures =
    { $count ->
        [one] 1 texture
       *[other] { $count } textures
    }
model-joints =
    { $count ->
        [one] 1 joint
       *[other] { $count } joints
    }
model-morph-targets =
    { $count ->
        [one] 1 morph target
       *[other] { $count } morph targets
    }
model-animations =
    { $count ->
        [one] 1 animation
       *[other] { $count } animations
    }

## Comparing laps

compare-lap = { $who }, lap { $lap }
compare-ghost = The ghost
compare-slower = A is { $seconds } s slower
compare-quicker = A is { $seconds } s quicker
compare-level = The times are equal
compare-speed = Speed, { $unit }
compare-throttle = Throttle, %
compare-brake = Brake, %
compare-gap = Seconds that A is behind B
compare-metres = { $metres } m
compare-map = Where the time went, in seconds
compare-loses = A loses
compare-gains = A gains
compare-nothing = There is no other lap to compare with
